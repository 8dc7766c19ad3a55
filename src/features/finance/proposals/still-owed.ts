// An approved fix is worked out again whenever it is shown, since an import may have done some or all of its work.

import type { ToolContext } from "../../../engine/tools/define.ts";
import { money } from "../../../kernel/money.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import { Properties, type Property } from "../../hotels/index.ts";
import { type HotelRequest, type Remainder, stateOf } from "../../requests/index.ts";
import { hasCleared } from "../checks/card-clearing.ts";
import { chargeLeftOf } from "../checks/room-charges.ts";
import type { Fix } from "../rules/fixes.ts";
import { invoiceExceptionId } from "../rules/invoices.ts";
import { FREE_JOURNAL, type Proposed } from "../rules/repeats.ts";
import { Finance } from "../store/feeds.ts";
import { isFixRequest } from "../store/proposals.ts";

const NOTHING_OWED: Readonly<Record<Fix["kind"], Sentence>> = {
  folio_charge: say`The PMS already has this check, or the POS no longer asks for it. Do not post it again: only mark it posted, or withdraw it.`,
  journal: say`The feeds now have what this journal was to put right. Do not post it: mark it posted if that entry was this fix, or else withdraw it.`,
  invoice_hold: say`This bill has since been voided, so there is nothing to hold. Withdraw it.`,
};

/** undefined while all of it is owed, or the feeds cannot tell. */
export async function remainderOf(
  request: HotelRequest,
  context: ToolContext,
): Promise<(Remainder & Pick<Proposed, "fix">) | undefined> {
  if (!isFixRequest(request) || stateOf(request.status) !== "granted") return undefined;
  const hotel = await new Properties(context.scope).find(request.propertyId);
  const left = hotel && (await leftOf(request, hotel, context));
  if (left === undefined || left.amountMinor >= request.amountMinor) return undefined;
  const owed = money(left.amountMinor, request.currency);
  const approved = money(request.amountMinor, request.currency);
  const warning =
    left.amountMinor === 0
      ? NOTHING_OWED[left.fix.kind]
      : say`Only ${owed} of the ${approved} that was approved is still owed, by the latest import. Post no more than that.`;
  return { amountMinor: left.amountMinor, fix: left.fix, warning };
}

async function leftOf(proposed: Proposed, hotel: Property, context: ToolContext): Promise<Proposed> {
  const { fix, subject } = proposed;
  switch (fix.kind) {
    case "folio_charge":
      return chargeLeftOf({ ...proposed, fix }, hotel, context);
    case "journal": {
      if (subject.startsWith(FREE_JOURNAL)) return proposed;
      const isGone = await hasCleared(subject, { hotel, date: fix.date }, context);
      return isGone ? { subject, amountMinor: 0, fix: { ...fix, lines: [] } } : proposed;
    }
    case "invoice_hold": {
      const invoices = await new Finance(context.scope, hotel).invoices({ from: fix.date, to: fix.date });
      const invoice = invoices.find((each) => invoiceExceptionId(each) === subject);
      return invoice ? { subject, fix, amountMinor: Math.max(0, invoice.totalMinor) } : proposed;
    }
  }
}
