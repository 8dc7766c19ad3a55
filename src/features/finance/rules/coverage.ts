// Which days of its feeds a check had to go on.

import { addDays, datesEndingOn, daysBetween } from "../../../kernel/dates.ts";
import { ownWords, type Sentence, say } from "../../../kernel/sentence.ts";

export type FeedName =
  "pos_checks" | "postings" | "settlements" | "bank_lines" | "invoices" | "ad_spend" | "budgets";

/** Business dates. Both count. */
export interface Period {
  readonly from: string;
  readonly to: string;
}

export interface FeedCoverage extends Period {
  readonly feed: FeedName;
  /** When it was last imported. */
  readonly asOf: string | null;
  /** The days of the period that have a row, in order. */
  readonly days: readonly string[];
}

export type Coverage = readonly FeedCoverage[];

/** Something that a check could not judge. A check with one never passes. */
export interface Gap {
  readonly status: "no_data" | "stale";
  readonly summary: Sentence;
}

export function noData(what: Sentence): Gap {
  return { status: "no_data", summary: say`Not checked: ${what}` };
}

export function datesIn({ from, to }: Period): string[] {
  return datesEndingOn(to, Math.max(0, daysBetween(from, to) + 1));
}

export function daysOf(coverage: Coverage, feed: FeedName): readonly string[] {
  return coverage.find((each) => each.feed === feed)?.days ?? [];
}

export function daysWithout(days: readonly string[], period: Period): string[] {
  return datesIn(period).filter((date) => !days.includes(date));
}

/** The empty days between a feed's first and last. Before the first, the hotel may not have been sending it. */
export function holesIn(days: readonly string[]): string[] {
  const [from, to] = [days[0], days.at(-1)];
  return from && to ? daysWithout(days, { from, to }) : [];
}

/** "2026-03-02, 2026-03-06 to 2026-03-14" */
export function inRuns(dates: readonly string[]): Sentence {
  const all = new Set(dates);
  const inOrder = [...all].sort();
  const lasts = inOrder.filter((date) => !all.has(addDays(date, 1)));
  const runs = inOrder
    .filter((date) => !all.has(addDays(date, -1)))
    .map((first, place) => (first === lasts[place] ? first : `${first} to ${lasts[place]}`));
  return ownWords(runs.join(", "));
}
