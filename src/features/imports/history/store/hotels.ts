// What taking back an import of hotels must look at besides.
import { and, eq, getTableColumns, sql } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import { type Dependent, wasChanged } from "../../../../engine/importing/store/steps.ts";
import type { Change, GroupDatabase } from "../../../../engine/store/database.ts";
import { write } from "../../../../engine/store/sql.ts";
import { outlineOf } from "../../../../engine/store/table.ts";
import { feeds, properties } from "../../../hotels/schema.ts";

/** Every table that names a hotel rests on it, and on its currency. */
export function dependentsOfHotels(tables: readonly SQLiteTable[]): Dependent[] {
  return tables.flatMap((table): Dependent[] => {
    const { groupId, propertyId, properties: listed } = getTableColumns(table);
    const namesIt = propertyId
      ? eq(propertyId, properties.propertyId)
      : listed && sql`${properties.propertyId} IN (SELECT value FROM json_each(${listed}))`;
    if (table === properties || table === feeds || !groupId || !namesIt) return [];
    const what = outlineOf(table).name.replaceAll("_", " ");
    const hasRows = sql`EXISTS (SELECT 1 FROM ${table} WHERE ${groupId} = ${properties.groupId} AND ${namesIt})`;
    const ofHotel: Dependent = {
      reason: `a hotel that it added has ${what}`,
      on: ["added"],
      holds: () => hasRows,
    };
    const ofCurrency: Dependent = {
      reason: `a hotel whose currency it changed has ${what}`,
      on: ["changed"],
      holds: () => sql`${wasChanged("currency")} AND ${hasRows}`,
    };
    return Object.values(getTableColumns(table)).some(({ name }) => name.endsWith("_minor"))
      ? [ofHotel, ofCurrency]
      : [ofHotel];
  });
}

/** A hotel that is taken back leaves no dates behind, such as those of the feeds that a group shares. */
export function dropFeedsOfNoHotel({ db, groupId }: GroupDatabase): Change {
  const hasNoHotel = sql`${feeds.propertyId} NOT IN (SELECT ${properties.propertyId} FROM ${properties} WHERE ${properties.groupId} = ${groupId})`;
  return write(db.delete(feeds).where(and(eq(feeds.groupId, groupId), hasNoHotel)));
}
