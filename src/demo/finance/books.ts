import type { Cells } from "../../engine/importing/records.ts";
import { DAY_MS } from "../../kernel/dates.ts";

/** Rows by import kind. Amounts are in the hotel's currency. */
export type Books = Readonly<Record<string, readonly Cells[]>>;

export const STORY_HOTEL = "cape-harbour";
export const VAT_PERCENT = 15;
export const ROOMS = 48;
/** Enough to reach the first of any month. */
export const DAYS = 31;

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

export interface Dice {
  /** A whole number. Both ends count. */
  between(least: number, most: number): number;
  pick<Item>(items: readonly Item[]): Item;
}

export function dayNumber(date: string): number {
  return Date.parse(date) / DAY_MS;
}

/** The same throws for the same date and seed, so that loading a day again changes nothing. */
export function diceFor(date: string, seed = 0): Dice {
  let state = dayNumber(date) + seed * 100_000;
  const between = (least: number, most: number): number => {
    state = (Math.imul(state ^ (state >>> 15), 2_246_822_519) + 374_761_393) >>> 0;
    return least + Math.floor((state / 2 ** 32) * (most - least + 1));
  };
  return { between, pick: (items) => items[between(0, items.length - 1)] as (typeof items)[number] };
}
