import type { ToolContext } from "../../../engine/tools/define.ts";
import { formatAmount, money } from "../../../kernel/money.ts";
import type { Property } from "../../hotels/index.ts";
import { FREE_JOURNAL, type Proposed } from "../rules/repeats.ts";
import type { ProposalTool } from "./define-proposal.ts";
import type { Draft } from "./drafting.ts";
import { draftFolioCharge, proposeFolioCharge } from "./folio-charge.ts";
import { draftInvoiceHold, proposeInvoiceHold } from "./invoice-hold.ts";
import { draftJournal, proposeJournal } from "./journal.ts";

export const PROPOSALS: readonly ProposalTool[] = [proposeFolioCharge, proposeJournal, proposeInvoiceHold];

/** What a filed proposal would be if it were made now. */
export function redraft({ fix, subject }: Proposed, hotel: Property, context: ToolContext): Promise<Draft> {
  const day = { hotel, date: fix.date };
  switch (fix.kind) {
    case "folio_charge":
      return draftFolioCharge(day, fix, context);
    case "invoice_hold":
      return draftInvoiceHold(hotel, fix, context);
    case "journal": {
      const lines = fix.lines.map(({ account, amountMinor }) => ({
        account,
        [amountMinor > 0 ? "debit" : "credit"]: Number(
          formatAmount(money(Math.abs(amountMinor), hotel.currency)),
        ),
      }));
      return draftJournal(
        day,
        { lines, exceptionId: subject.startsWith(FREE_JOURNAL) ? null : subject },
        context,
      );
    }
  }
}
