import { and, eq, type SQL, sql } from "drizzle-orm";
import { ScopedStore } from "../../../engine/store/scope.ts";
import { addDays, instantIn, monthOf } from "../../../kernel/dates.ts";
import type { Property } from "../../hotels/index.ts";
import { datesIn, type FeedName, type Period } from "../rules/coverage.ts";
import { adSpend, bankLines, budgets, invoices, posPayments, postings, settlements } from "../schema.ts";

const DATED_BY = {
  pos_checks: [posPayments, posPayments.closedAt],
  postings: [postings, postings.date],
  settlements: [settlements, settlements.occurredAt],
  bank_lines: [bankLines, bankLines.date],
  invoices: [invoices, invoices.date],
  ad_spend: [adSpend, adSpend.date],
  budgets: [budgets, budgets.month],
} as const;

interface FeedDay {
  readonly feed: FeedName;
  readonly date: string;
}

export class FeedDays extends ScopedStore {
  /** The business dates that have a row, oldest first. Each costs one seek, however busy the day was. */
  within(hotel: Property, periods: readonly (Period & { feed: FeedName })[]): Promise<FeedDay[]> {
    const selects = periods.map(({ feed, ...period }): SQL => {
      const [table, time] = DATED_BY[feed];
      const days = datesIn(period).map((date) => [date, ...boundsOf(feed, date, hotel)]);
      const isOnDay = and(
        this.own(table, eq(table.propertyId, hotel.propertyId)),
        sql`${time} >= day.value ->> 1 AND ${time} < day.value ->> 2`,
      );
      return sql`SELECT ${feed} AS feed, day.value ->> 0 AS date FROM json_each(${JSON.stringify(days)}) AS day
        WHERE EXISTS (SELECT 1 FROM ${table} WHERE ${isOnDay})`;
    });
    return this.db.all<FeedDay>(sql`${sql.join(selects, sql` UNION ALL `)} ORDER BY date`);
  }
}

/** Where a business date begins and ends, as the feed writes its times. */
function boundsOf(feed: FeedName, date: string, { dayCutoff, timeZone }: Property): string[] {
  const days = [date, addDays(date, 1)];
  if (feed === "pos_checks") return days.map((day) => `${day} ${dayCutoff}`);
  if (feed === "settlements") return days.map((day) => instantIn(day, dayCutoff, timeZone));
  return feed === "budgets" ? [monthOf(date), date] : days;
}
