import { addDays, daysBetween, WEEKDAYS, weekdayOf } from "../../../kernel/dates.ts";
import { invalid } from "../../../kernel/refusal.ts";
import type { Period } from "../store/controls.ts";

const DEFAULT_DAYS = 90;
const MAX_DAYS = 366;

/** Whole days in UTC, `from` and `to` included. */
export interface ReportPeriod extends Period {
  readonly from: string;
  readonly to: string;
}

export function periodOf(
  asked: { from?: string | undefined; to?: string | undefined },
  now: string,
): ReportPeriod {
  const to = asked.to ?? now.slice(0, 10);
  const from = asked.from ?? addDays(to, 1 - DEFAULT_DAYS);
  if (from > to) throw invalid`The period starts on ${from}, which is after its end on ${to}.`;
  if (daysBetween(from, to) >= MAX_DAYS) {
    throw invalid`A report covers at most ${MAX_DAYS} days. Choose a shorter period.`;
  }
  // "24:00" sorts after every instant of the last day, and needs no next day to exist.
  return { from, to, start: `${from}T00:00:00.000Z`, end: `${to}T24:00:00.000Z` };
}

/** The Monday of every week that the period touches. */
export function mondaysOf({ from, to }: ReportPeriod): string[] {
  const daysSinceMonday = (WEEKDAYS.indexOf(weekdayOf(from)) + 6) % 7;
  const weeks = Math.floor((daysSinceMonday + daysBetween(from, to)) / 7) + 1;
  return Array.from({ length: weeks }, (_, week) => addDays(from, 7 * week - daysSinceMonday));
}
