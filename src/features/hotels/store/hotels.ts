import { and, eq, getTableColumns, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Change, GroupDatabase } from "../../../engine/store/database.ts";
import { hotelGroups } from "../../../engine/store/schema.ts";
import { ScopedStore, wholeGroup } from "../../../engine/store/scope.ts";
import { atHotels, insertNew, write } from "../../../engine/store/sql.ts";
import { feeds, properties } from "../schema.ts";

export type Property = typeof properties.$inferSelect;

export type Feed = typeof feeds.$inferSelect;

/** The hotels of one grant. */
export class Properties extends ScopedStore {
  readonly #visible = this.own(properties, atHotels(properties.propertyId, this.actor.properties));

  find(propertyId: string): Promise<Property | undefined> {
    const where = and(this.#visible, eq(properties.propertyId, propertyId));
    return this.db.select().from(properties).where(where).get();
  }

  all(): Promise<Property[]> {
    return this.db.select().from(properties).where(this.#visible).orderBy(properties.propertyId);
  }

  async groupName(): Promise<string> {
    const group = await this.db
      .select({ name: hotelGroups.name })
      .from(hotelGroups)
      .where(this.own(hotelGroups))
      .get();
    return group?.name ?? this.groupId;
  }

  /** When each kind of data was last loaded at each of the hotels. */
  feeds(): Promise<Feed[]> {
    return this.db
      .select()
      .from(feeds)
      .where(this.own(feeds, atHotels(feeds.propertyId, this.actor.properties)));
  }

  async loadedKinds(): Promise<string[]> {
    return [...new Set((await this.feeds()).map(({ kind }) => kind))];
  }

  /** When this kind of data was last imported for the hotel, if ever. */
  async asOf(hotel: Property, kind: string): Promise<string | null> {
    const feed = await this.db
      .select()
      .from(feeds)
      .where(isFeed(this.groupId, hotel.propertyId, kind))
      .get();
    return feed?.asOf ?? null;
  }

  /** As `asOf`, for every kind that the hotel has imported. */
  async feedsOf(hotel: Property): Promise<ReadonlyMap<string, string>> {
    const where = this.own(feeds, eq(feeds.propertyId, hotel.propertyId));
    const rows = await this.db.select().from(feeds).where(where);
    return new Map(rows.map(({ kind, asOf }) => [kind, asOf]));
  }
}

export function isFeed(groupId: string, propertyId: SQLWrapper | string, kind: string): SQL {
  return sql`${feeds.groupId} = ${groupId} AND ${feeds.propertyId} = ${propertyId} AND ${feeds.kind} = ${kind}`;
}

export type NewProperty = Omit<typeof properties.$inferInsert, "groupId">;
export type PropertySettings = Partial<Omit<Property, "groupId" | "propertyId" | "currency">>;

export function addProperty(database: GroupDatabase, hotel: NewProperty): Change[] {
  return insertNew(database, properties, { ...hotel, groupId: database.groupId });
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

/** What the table gives a row that names no values. */
export function blankProperty(): Property {
  const columns = Object.entries(getTableColumns(properties));
  return Object.fromEntries(columns.map(([name, column]) => [name, column.default ?? null])) as Property;
}
