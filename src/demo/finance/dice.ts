import { DAY_MS } from "../../kernel/dates.ts";

export interface Dice {
  /** A whole number. Both ends count. */
  between(least: number, most: number): number;
  pick<Item>(items: readonly Item[]): Item;
}

export function dayNumber(date: string): number {
  return Date.parse(date) / DAY_MS;
}

/** The same throws for the same date, so that loading a day again changes nothing. */
export function diceFor(date: string): Dice {
  let state = dayNumber(date);
  const between = (least: number, most: number): number => {
    state = (Math.imul(state ^ (state >>> 15), 2_246_822_519) + 374_761_393) >>> 0;
    return least + Math.floor((state / 2 ** 32) * (most - least + 1));
  };
  return { between, pick: (items) => items[between(0, items.length - 1)] as (typeof items)[number] };
}
