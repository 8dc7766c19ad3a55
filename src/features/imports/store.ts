// What an import asks of, and notes about, the hotels it is for.

import { and, desc, eq, gt, lte, not, notInArray, type SQL, sql } from "drizzle-orm";
import type { SavedMapping } from "../../engine/importing/remembered.ts";
import type { Change, GroupDatabase } from "../../engine/store/database.ts";
import { hotelGroups } from "../../engine/store/schema.ts";
import { isAmong, precondition, write } from "../../engine/store/sql.ts";
import type { Feed } from "../hotels/index.ts";
import { feeds, properties } from "../hotels/schema.ts";
import { importMappings } from "./schema.ts";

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

const MAPPINGS_KEPT = 20;

export async function savedMappings({ db, groupId }: GroupDatabase, kind: string): Promise<SavedMapping[]> {
  const rows = await db
    .select()
    .from(importMappings)
    .where(and(eq(importMappings.groupId, groupId), eq(importMappings.kind, kind)));
  return rows.map(({ hotel, header, mapping }) => ({ property: hotel || null, header, mapping }));
}

/** A hotel keeps its newest mappings of each kind. */
export function putMapping(
  { db, groupId }: GroupDatabase,
  kind: string,
  { property, header, mapping }: SavedMapping,
  savedAt: string,
): Change[] {
  const table = importMappings;
  const hotel = property ?? "";
  const own = and(eq(table.groupId, groupId), eq(table.kind, kind), eq(table.hotel, hotel));
  const newest = db.select({ header: table.header }).from(table).where(own).orderBy(desc(table.savedAt));
  return [
    write(
      db
        .insert(table)
        .values({ groupId, kind, hotel, header, mapping, savedAt })
        .onConflictDoUpdate({
          target: [table.groupId, table.kind, table.hotel, table.header],
          set: { mapping, savedAt },
        }),
    ),
    write(db.delete(table).where(and(own, notInArray(table.header, newest.limit(MAPPINGS_KEPT))))),
  ];
}
