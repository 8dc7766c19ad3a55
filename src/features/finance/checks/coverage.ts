// What a check rests on: when each of its feeds came in, and which days they hold.

import type { ToolContext } from "../../../engine/tools/define.ts";
import { businessDate, earlierOf, laterOf } from "../../../kernel/dates.ts";
import { ownWords, type Sentence, say } from "../../../kernel/sentence.ts";
import { Properties } from "../../hotels/index.ts";
import { type Coverage, type FeedName, type Gap, noData } from "../rules/coverage.ts";
import { lastClosedDate } from "../rules/findings.ts";
import { FeedDays } from "../store/feed-days.ts";
import type { HotelDay, MorningCheck } from "./morning-check.ts";

export async function coverageOf(
  check: Pick<MorningCheck, "reads">,
  day: HotelDay,
  { scope, now }: ToolContext,
): Promise<Coverage> {
  const { hotel, date } = day;
  // A day that has not closed is not missing.
  const last = laterOf(date, lastClosedDate(now, hotel));
  const periods = check.reads(day).map((period) => ({ ...period, to: earlierOf(period.to, last) }));
  const [imported, rows] = await Promise.all([
    new Properties(scope).feedsOf(hotel),
    new FeedDays(scope).within(hotel, periods),
  ]);
  return periods.map((period) => ({
    ...period,
    asOf: imported.get(period.feed) ?? null,
    days: rows.filter(({ feed }) => feed === period.feed).map((row) => row.date),
  }));
}

/** Why these feeds cannot judge the day: one was never imported, or not since the day closed. */
export function importGap(
  names: readonly FeedName[],
  coverage: Coverage,
  { hotel, date }: HotelDay,
): Gap | undefined {
  const feeds = coverage.filter(({ feed }) => names.includes(feed));
  const missing = feeds.filter(({ asOf }) => asOf === null);
  if (missing.length > 0) return noData(say`this hotel has never imported ${namesOf(missing)}.`);
  const old = feeds.filter(({ asOf }) => asOf !== null && businessDate(asOf, hotel) <= date);
  const summary = say`Not checked: nothing has been imported for ${namesOf(old)} since ${date} closed.`;
  return old.length > 0 ? { status: "stale", summary } : undefined;
}

function namesOf(feeds: Coverage): Sentence {
  return ownWords(feeds.map(({ feed }) => feed).join(", "));
}
