// What an import asks of, and notes about, the hotels it is for.
import { and, eq, sql } from "drizzle-orm";
import {
  type Change,
  type GroupDatabase,
  isAmong,
  precondition,
  write,
} from "../../engine/store/database.ts";
import { feeds, properties } from "../../features/hotels/schema.ts";

export type Feed = typeof feeds.$inferSelect;

export function allFeeds({ db, groupId }: GroupDatabase): Promise<Feed[]> {
  return db.select().from(feeds).where(eq(feeds.groupId, groupId));
}

export function markImported(
  { db, groupId }: GroupDatabase,
  kind: string,
  propertyIds: readonly string[],
  asOf: string,
): Change {
  const hotels = and(eq(properties.groupId, groupId), isAmong(properties.propertyId, propertyIds));
  return write(
    db
      .insert(feeds)
      .select(
        sql`SELECT ${groupId}, ${properties.propertyId}, ${kind}, ${asOf} FROM ${properties} WHERE ${hotels}`,
      )
      .onConflictDoUpdate({ target: [feeds.groupId, feeds.propertyId, feeds.kind], set: { asOf } }),
  );
}

/** Amounts that were read in one currency must not land in another. */
export function currenciesUnchanged(
  { groupId }: GroupDatabase,
  hotels: ReadonlyMap<string, { readonly currency: string }>,
): Change {
  const currencies = [...hotels].map(([propertyId, { currency }]) => [propertyId, currency]);
  return precondition(sql`NOT EXISTS (
    SELECT 1 FROM json_each(${JSON.stringify(currencies)}) AS seen CROSS JOIN ${properties}
    WHERE ${properties.groupId} = ${groupId} AND ${properties.propertyId} = seen.value ->> 0
      AND ${properties.currency} <> seen.value ->> 1)`);
}
