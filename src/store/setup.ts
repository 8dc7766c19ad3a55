// Changes to a group itself and to its hotels.
import { and, eq } from "drizzle-orm";
import { type Change, type GroupDatabase, ONE_ROW_CHANGED, write } from "../engine/store/database.ts";
import type { HotelGroup } from "../engine/store/directory.ts";
import { hotelGroups } from "../engine/store/schema.ts";
import type { Property } from "./properties.ts";
import { properties } from "./schema/hotels.ts";

export type NewGroup = Omit<typeof hotelGroups.$inferInsert, "groupId">;
export type GroupSettings = Partial<
  Omit<HotelGroup, "groupId" | "hashKey" | "accessVersion" | "isDemo" | "createdAt">
>;
export type NewProperty = Omit<typeof properties.$inferInsert, "groupId">;
export type PropertySettings = Partial<Omit<Property, "groupId" | "propertyId" | "currency">>;

export function addGroup({ db, groupId }: GroupDatabase, group: NewGroup): Change[] {
  return [
    write(
      db
        .insert(hotelGroups)
        .values({ ...group, groupId })
        .onConflictDoNothing(),
    ),
    ONE_ROW_CHANGED,
  ];
}

export function changeGroup({ db, groupId }: GroupDatabase, settings: GroupSettings): Change {
  return write(db.update(hotelGroups).set(settings).where(eq(hotelGroups.groupId, groupId)));
}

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
