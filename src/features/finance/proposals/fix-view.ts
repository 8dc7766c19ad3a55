import {
  list,
  money,
  nullable,
  record,
  sentence,
  staff,
  text,
  type ValuesOf,
} from "../../../engine/tools/shapes.ts";
import { formatMoney, money as moneyOf } from "../../../kernel/money.ts";
import { joinSentences, ownWords, type Sentence, say } from "../../../kernel/sentence.ts";
import type { Fix, JournalLine } from "../rules/fixes.ts";
import { FREE_JOURNAL, type Proposed } from "../rules/repeats.ts";

const lineFields = {
  account: staff(text),
  account_name: staff(text),
  debit: staff(nullable(money)),
  credit: staff(nullable(money)),
};

export const fixFields = {
  summary: staff(sentence),
  facts: staff(list(record({ label: staff(sentence), value: staff(text) }))),
  lines: staff(list(record(lineFields)), "A journal's. Empty for other kinds."),
};

export function fixValues(proposed: Proposed, currency: string): ValuesOf<typeof fixFields> {
  const { fix } = proposed;
  const facts = Object.entries(factsOf(proposed, currency));
  return {
    summary: describeFix(proposed, currency),
    facts: facts.flatMap(([label, value]) => (value === null ? [] : { label: ownWords(label), value })),
    lines: fix.kind === "journal" ? fix.lines.map((line) => lineValues(line, currency)) : [],
  };
}

export function describeFix({ fix, amountMinor }: Proposed, currency: string): Sentence {
  const inWords = (minor: number): string => formatMoney(moneyOf(Math.abs(minor), currency));
  switch (fix.kind) {
    case "folio_charge":
      return say`Post ${fix.outlet} check ${fix.checkNumber} of ${fix.date}, ${inWords(amountMinor)}, to room ${fix.room}.`;
    case "invoice_hold":
      return say`Hold ${fix.supplier} invoice ${fix.invoiceNumber} of ${fix.date}, ${inWords(amountMinor)}.`;
    case "journal":
      return joinSentences(
        fix.lines.map(
          ({ account, accountName, amountMinor: minor }) =>
            say`${minor > 0 ? say`Debit` : say`Credit`} ${account} ${accountName} ${inWords(minor)}.`,
        ),
      );
  }
}

function factsOf(
  { fix, subject }: { fix: Fix; subject: string },
  currency: string,
): Record<string, string | null> {
  const inWords = (minor: number): string => formatMoney(moneyOf(minor, currency));
  switch (fix.kind) {
    case "folio_charge":
      return {
        Room: fix.room,
        Outlet: fix.outlet,
        Check: fix.checkNumber,
        "Business date": fix.date,
        Closed: fix.closedAt,
        Net: inWords(fix.netMinor),
        VAT: inWords(fix.taxMinor),
        Tip: fix.tipMinor === 0 ? null : inWords(fix.tipMinor),
      };
    case "invoice_hold":
      return { Supplier: fix.supplier, Invoice: fix.invoiceNumber, "Invoice date": fix.date };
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
