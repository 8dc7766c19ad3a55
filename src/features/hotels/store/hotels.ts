import { and, eq, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Change, GroupDatabase } from "../../../engine/store/database.ts";
import { ScopedStore, wholeGroup } from "../../../engine/store/scope.ts";
import { atHotels, ONE_ROW_CHANGED, write } from "../../../engine/store/sql.ts";
import { feeds, properties } from "../schema.ts";

export type Property = typeof properties.$inferSelect;

/** The hotels of one grant. */
export class Properties extends ScopedStore {
  readonly #visible = and(
    eq(properties.groupId, this.database.groupId),
    atHotels(properties.propertyId, this.actor.properties),
  );

  find(propertyId: string): Promise<Property | undefined> {
    const where = and(this.#visible, eq(properties.propertyId, propertyId));
    return this.database.db.select().from(properties).where(where).get();
  }

  all(): Promise<Property[]> {
    return this.database.db.select().from(properties).where(this.#visible).orderBy(properties.propertyId);
  }

  /** When this kind of data was last imported for the hotel, if ever. */
  async asOf(hotel: Property, kind: string): Promise<string | null> {
    const { db, groupId } = this.database;
    const feed = await db
      .select()
      .from(feeds)
      .where(isFeed(groupId, hotel.propertyId, kind))
      .get();
    return feed?.asOf ?? null;
  }

  /** As `asOf`, for every kind that the hotel has imported. */
  async feedsOf(hotel: Property): Promise<ReadonlyMap<string, string>> {
    const { db, groupId } = this.database;
    const where = and(eq(feeds.groupId, groupId), eq(feeds.propertyId, hotel.propertyId));
    const rows = await db.select().from(feeds).where(where);
    return new Map(rows.map(({ kind, asOf }) => [kind, asOf]));
  }
}

export function isFeed(groupId: string, propertyId: SQLWrapper | string, kind: string): SQL {
  return sql`${feeds.groupId} = ${groupId} AND ${feeds.propertyId} = ${propertyId} AND ${feeds.kind} = ${kind}`;
}

export type NewProperty = Omit<typeof properties.$inferInsert, "groupId">;
export type PropertySettings = Partial<Omit<Property, "groupId" | "propertyId" | "currency">>;

export function addProperty({ db, groupId }: GroupDatabase, hotel: NewProperty): Change[] {
  return [
    write(
      db
        .insert(properties)
        .values({ ...hotel, groupId })
        .onConflictDoNothing(),
    ),
    ONE_ROW_CHANGED,
  ];
}

export function changeProperty(
  { db, groupId }: GroupDatabase,
  propertyId: string,
  settings: PropertySettings,
): Change {
  const where = and(eq(properties.groupId, groupId), eq(properties.propertyId, propertyId));
  return write(db.update(properties).set(settings).where(where));
}

export function hotelsOf(database: GroupDatabase): Properties {
  return new Properties(wholeGroup(database));
}
