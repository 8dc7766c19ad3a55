import { defineRead } from "../../../engine/tools/define.ts";
import { pageArguments, pageFields, pageValues } from "../../../engine/tools/paging.ts";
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
import { money as moneyOf, moneyOrNull } from "../../../kernel/money.ts";
import type { Sentence } from "../../../kernel/sentence.ts";
import { idsOf, isBeingPosted, Requests } from "../../requests/index.ts";
import { FIX_KINDS } from "../proposals/review.ts";
import { remainderOf } from "../proposals/still-owed.ts";
import { type FixRequest, isFixRequest } from "../store/proposals.ts";

const optionalText = staff(nullable(text));
const optionalMoney = staff(nullable(money));

const lineFields = {
  request_id: staff(text),
  kind: staff(text),
  property: staff(text),
  date: staff(text),
  amount: staff(money),
  account: optionalText,
  account_name: optionalText,
  debit: optionalMoney,
  credit: optionalMoney,
  bank_line: optionalText,
  room: optionalText,
  outlet: optionalText,
  check_number: optionalText,
  net: optionalMoney,
  vat: optionalMoney,
  tip: optionalMoney,
  supplier: optionalText,
  invoice_number: optionalText,
  reason: staff(text),
  approved_at: optionalText,
  warning: staff(nullable(sentence), "Set when less is owed than was approved."),
};

/** A new column goes last, for the sake of ledgers that read the file by position. */
export const TO_POST_COLUMNS: readonly string[] = [
  ...Object.keys(lineFields).filter((name) => name !== "warning"),
  "currency",
  "warning",
];

export const listFixesToPost = defineRead({
  name: "list_ledger_lines",
  title: "List the fixes to post",
  description:
    "The approved fixes that are still to be posted, oldest first. A journal has a row for each line.",
  toolset: "console",
  permission: "finance:read",
  refusals: [],
  input: pageArguments,
  output: { lines: staff(list(record(lineFields))), ...pageFields },
  example: {},

  async run(paging, context) {
    const filter = { state: "granted", kinds: idsOf(FIX_KINDS), oldestFirst: true } as const;
    const page = await new Requests(context).list(filter, paging);
    const lines: ValuesOf<typeof lineFields>[] = [];
    for (const request of page.items.filter(isFixRequest)) {
      if (isBeingPosted(request)) continue;
      const owed = { ...request, warning: null, ...(await remainderOf(request, context)) };
      if (owed.amountMinor > 0) lines.push(...linesOf(owed));
    }
    return { output: { lines, ...pageValues(page) } };
  },
});

function linesOf(request: FixRequest & { warning: Sentence | null }): ValuesOf<typeof lineFields>[] {
  const { fix, currency } = request;
  const charge = fix.kind === "folio_charge" ? fix : undefined;
  const hold = fix.kind === "invoice_hold" ? fix : undefined;
  const journal = fix.kind === "journal" ? fix : undefined;
  const side = (minor: number): ReturnType<typeof moneyOrNull> =>
    moneyOrNull(minor > 0 ? minor : null, currency);
  return (journal?.lines ?? [undefined]).map((line) => ({
    request_id: request.requestId,
    kind: fix.kind,
    property: request.propertyId,
    date: fix.date,
    amount: moneyOf(line?.amountMinor ?? request.amountMinor, currency),
    account: line?.account ?? null,
    account_name: line?.accountName ?? null,
    debit: side(line?.amountMinor ?? 0),
    credit: side(-(line?.amountMinor ?? 0)),
    bank_line: journal?.bankLineId ?? null,
    room: charge?.room ?? null,
    outlet: charge?.outlet ?? null,
    check_number: charge?.checkNumber ?? null,
    net: moneyOrNull(charge?.netMinor ?? null, currency),
    vat: moneyOrNull(charge?.taxMinor ?? null, currency),
    tip: moneyOrNull(charge?.tipMinor ?? null, currency),
    supplier: hold?.supplier ?? null,
    invoice_number: hold?.invoiceNumber ?? null,
    reason: request.details,
    approved_at: request.grantedAt,
    warning: request.warning,
  }));
}
