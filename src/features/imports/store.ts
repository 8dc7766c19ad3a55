// What an import asks of, and notes about, the hotels it is for.
import { and, eq, gt, lte, not, type SQL, sql } from "drizzle-orm";
import type { Change, GroupDatabase } from "../../engine/store/database.ts";
import { hotelGroups } from "../../engine/store/schema.ts";
import { isAmong, precondition, write } from "../../engine/store/sql.ts";
import type { Feed } from "../hotels/index.ts";
import { feeds, properties } from "../hotels/schema.ts";

export function allFeeds({ db, groupId }: GroupDatabase): Promise<Feed[]> {
  return db.select().from(feeds).where(eq(feeds.groupId, groupId));
}

export function markImported(
  { db, groupId }: GroupDatabase,
  kind: string,
  propertyIds: readonly string[],
  asOf: string,
  except?: SQL,
): Change {
  const hotels = and(
    eq(properties.groupId, groupId),
    isAmong(properties.propertyId, propertyIds),
    except && not(except),
  );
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

/** The hotels whose feed was last imported after `from` and up to `to`. A demo's data is meant to stand still. */
export async function hotelsLastFedBetween(
  { db, groupId }: GroupDatabase,
  kind: string,
  from: string,
  to: string,
): Promise<string[]> {
  const rows = await db
    .select({ propertyId: feeds.propertyId })
    .from(feeds)
    .innerJoin(hotelGroups, and(eq(hotelGroups.groupId, groupId), eq(hotelGroups.isDemo, false)))
    .where(and(eq(feeds.groupId, groupId), eq(feeds.kind, kind), gt(feeds.asOf, from), lte(feeds.asOf, to)));
  return rows.map(({ propertyId }) => propertyId);
}
