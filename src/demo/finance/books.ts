import type { Cells } from "../../engine/importing/records.ts";

/** Rows by import kind. Amounts are in rand. */
export type Books = Readonly<Record<string, readonly Cells[]>>;

export const STORY_HOTEL = "cape-harbour";
export const VAT_PERCENT = 15;
export const ROOMS = 48;

export function together(parts: readonly Books[]): Books {
  const byKind = Map.groupBy(parts.flatMap(Object.entries), ([kind]) => kind);
  return Object.fromEntries(
    [...byKind].map(([kind, entries]) => [kind, entries.flatMap(([, rows]) => rows)]),
  );
}

// biome-ignore format: a row for each account
export const ACCOUNTS: readonly Cells[] = [
  ["1000", "Bank", "asset"],
  ["1100", "Guest ledger", "asset"],
  ["1150", "Card clearing", "asset", "card_clearing"],
  ["2000", "Suppliers", "liability"],
  ["2200", "VAT output", "liability"],
  ["4000", "Room revenue", "income"],
  ["4100", "Food and beverage revenue", "income"],
  ["4900", "Sales refunds", "income", "sales_refunds"],
  ["6100", "Card fees", "expense", "card_fees"],
  ["6150", "Chargebacks", "expense", "chargebacks"],
  ["6300", "Linen and laundry", "expense"],
  ["6500", "Advertising", "expense"],
].map(([code = "", name = "", type = "", purpose = null]) => ({ code, name, type, purpose }));
