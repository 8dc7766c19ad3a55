// What a check rests on: when each of its feeds came in, and which days they hold.

import type { ToolContext } from "../../../engine/tools/define.ts";
import { businessDate, earlierOf, laterOf } from "../../../kernel/dates.ts";
import { ownWords, type Sentence, say } from "../../../kernel/sentence.ts";
import { Properties, type Property } from "../../hotels/index.ts";
import { type Coverage, type FeedName, type Gap, noData, type Period } from "../rules/coverage.ts";
import { lastClosedDate } from "../rules/findings.ts";
import { FeedDays } from "../store/feed-days.ts";
import type { HotelDay, MorningCheck } from "./morning-check.ts";

export async function coverageOf(
  check: Pick<MorningCheck, "reads">,
  day: HotelDay,
  context: ToolContext,
): Promise<Coverage> {
  return (await coverageOver(check, day.hotel, { from: day.date, to: day.date }, context))(day.date);
}

/** Gives the coverage of any of these dates, from one reading. */
export async function coverageOver(
  check: Pick<MorningCheck, "reads">,
  hotel: Property,
  { from, to }: Period,
  { scope, now }: ToolContext,
): Promise<(date: string) => Coverage> {
  const periodsOn = (date: string): ReturnType<MorningCheck["reads"]> => {
    // A day that has not closed is not missing.
    const last = laterOf(date, lastClosedDate(now, hotel));
    return check.reads({ hotel, date }).map((period) => ({ ...period, to: earlierOf(period.to, last) }));
  };
  const firsts = new Map(periodsOn(from).map((period) => [period.feed, period.from]));
  const whole = periodsOn(to).map((period) => ({ ...period, from: firsts.get(period.feed) ?? period.from }));
  const [imported, rows] = await Promise.all([
    new Properties(scope).feedsOf(hotel),
    new FeedDays(scope).within(hotel, whole),
  ]);
  return (date) =>
    periodsOn(date).map((period) => ({
      ...period,
      asOf: imported.get(period.feed) ?? null,
      days: rows
        .filter((row) => row.feed === period.feed && row.date >= period.from && row.date <= period.to)
        .map((row) => row.date),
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
