// Square's transactions report, which has a column for each tender.
import { signedAmount } from "../../../engine/importing/cells.ts";
import type { Input, InputRow } from "../../../engine/importing/kind.ts";
import { type Layout, titles } from "../../../engine/importing/layout.ts";
import { invalid } from "../../../kernel/refusal.ts";

/** The card is first, since the first payment takes the tip. */
const TENDER_OF = {
  by_card: "card",
  by_cash: "cash",
  by_gift_card: "other",
  by_app: "other",
  by_other: "other",
};

export const square: Layout = {
  name: "Square",
  signature: [["Total Collected"], ["Transaction ID"], ["Card"], ["Cash"]],
  columns: {
    check_number: ["Transaction ID"],
    total: ["Total Collected"],
    by_card: ["Card"],
    by_cash: ["Cash"],
    by_gift_card: titles("Square Gift Card, Gift Card"),
    by_app: ["Cash App"],
    by_other: ["Other Tender"],
    other_tender: ["Other Tender Type"],
    status: ["Transaction Status"],
  },
  implied: { outlet: "Square", tender: "other" },
};

export const TENDER_COLUMNS: Readonly<Record<string, Input>> = Object.fromEntries(
  Object.keys(TENDER_OF).map((name) => [name, { type: signedAmount }]),
);

/** A row for each tender that holds money. */
export function splitByTender(cells: Readonly<Record<string, string>>): Record<string, string>[] {
  const used = Object.entries(TENDER_OF).filter(([name]) => /[1-9]/.test(cells[name] ?? ""));
  if (used.length === 0) return [cells];
  return used.map(([name, tender], index) => ({
    ...cells,
    ...(index > 0 && { tax: "", tip: "0" }),
    tender,
    tender_column: name,
  }));
}

/** What this payment came to, with its tip. */
export function totalPaid(row: InputRow): number | undefined {
  const total = row.amount("total");
  if (row.title("by_card") === "") return total;
  const sum = Object.keys(TENDER_OF).reduce((sum, name) => sum + (row.amount(name) ?? 0), 0);
  if (sum !== (total ?? sum)) throw invalid`total: the tender columns do not add up to it`;
  return row.amount(row.text("tender_column")) ?? total;
}
