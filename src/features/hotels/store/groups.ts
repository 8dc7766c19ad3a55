// Changes to a group itself and to its hotels.
import { eq } from "drizzle-orm";
import { type Change, type GroupDatabase, ONE_ROW_CHANGED, write } from "../../../engine/store/database.ts";
import type { HotelGroup } from "../../../engine/store/directory.ts";
import { hotelGroups } from "../../../engine/store/schema.ts";

export type NewGroup = Omit<typeof hotelGroups.$inferInsert, "groupId">;
export type GroupSettings = Partial<
  Omit<HotelGroup, "groupId" | "hashKey" | "accessVersion" | "isDemo" | "createdAt">
>;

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
