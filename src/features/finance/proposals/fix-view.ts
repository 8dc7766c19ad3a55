import type { ValuesOf } from "../../../engine/tools/shapes.ts";
import { type Money, money, money as moneyOf } from "../../../kernel/money.ts";
import { joinSentences, ownWords, type Sentence, say } from "../../../kernel/sentence.ts";
import type { fixFields, lineFields } from "../../requests/index.ts";
import type { Fix, JournalLine } from "../rules/fixes.ts";
import { FREE_JOURNAL, type Proposed } from "../rules/repeats.ts";

export function fixValues(proposed: Proposed, currency: string): ValuesOf<typeof fixFields> {
  const { fix } = proposed;
  const facts = Object.entries(factsOf(proposed, currency));
  return {
    summary: describeFix(proposed, currency),
    facts: facts.flatMap(([label, value]) =>
      value === null ? [] : { label: ownWords(label), value: say`${value}` },
    ),
    lines: fix.kind === "journal" ? fix.lines.map((line) => lineValues(line, currency)) : [],
  };
}

function describeFix({ fix, amountMinor }: Proposed, currency: string): Sentence {
  const format = (minor: number): Money => money(Math.abs(minor), currency);
  if (amountMinor === 0) return say`Nothing is left to post.`;
  switch (fix.kind) {
    case "folio_charge":
      return say`Post ${fix.outlet} check ${fix.checkNumber} of ${fix.date}, ${format(amountMinor)}, to room ${fix.room}.`;
    case "invoice_hold":
      return say`Hold ${fix.copy > 1 ? say`copy ${fix.copy} of ` : say``}${fix.supplier} invoice ${fix.invoiceNumber} of ${fix.date}, ${format(amountMinor)}.`;
    case "journal":
      return joinSentences(
        fix.lines.map(
          ({ account, accountName, amountMinor: minor }) =>
            say`${minor > 0 ? say`Debit` : say`Credit`} ${account} ${accountName} ${format(minor)}.`,
        ),
      );
  }
}

function factsOf(
  { fix, subject }: { fix: Fix; subject: string },
  currency: string,
): Record<string, string | Money | null> {
  const format = (minor: number): Money => money(minor, currency);
  switch (fix.kind) {
    case "folio_charge":
      return {
        Room: fix.room,
        Outlet: fix.outlet,
        Check: fix.checkNumber,
        "Business date": fix.date,
        Closed: fix.closedAt,
        Net: format(fix.netMinor),
        VAT: format(fix.taxMinor),
        Tip: fix.tipMinor === 0 ? null : format(fix.tipMinor),
      };
    case "invoice_hold":
      return {
        Supplier: fix.supplier,
        Invoice: fix.invoiceNumber,
        "Invoice date": fix.date,
        Copy: String(fix.copy),
      };
    case "journal":
      return {
        Date: fix.date,
        Resolves: subject.startsWith(FREE_JOURNAL) ? null : subject,
        "Bank line": fix.bankLineId,
      };
  }
}

function lineValues(
  { account, accountName, amountMinor }: JournalLine,
  currency: string,
): ValuesOf<typeof lineFields> {
  return {
    account,
    account_name: accountName,
    debit: amountMinor > 0 ? moneyOf(amountMinor, currency) : null,
    credit: amountMinor < 0 ? moneyOf(-amountMinor, currency) : null,
  };
}
