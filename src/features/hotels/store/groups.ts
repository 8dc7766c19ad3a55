// Changes to a group itself and to its hotels.
import { eq } from "drizzle-orm";
import type { Change, GroupDatabase } from "../../../engine/store/database.ts";
import type { HotelGroup } from "../../../engine/store/directory.ts";
import { hotelGroups, restores } from "../../../engine/store/schema.ts";
import { insertNew, write } from "../../../engine/store/sql.ts";

export type NewGroup = Omit<typeof hotelGroups.$inferInsert, "groupId">;
export type GroupSettings = Partial<
  Omit<HotelGroup, "groupId" | "hashKey" | "accessVersion" | "isDemo" | "createdAt">
>;

export function addGroup(database: GroupDatabase, group: NewGroup): Change[] {
  return insertNew(database, hotelGroups, { ...group, groupId: database.groupId });
}

export function changeGroup({ db, groupId }: GroupDatabase, settings: GroupSettings): Change {
  return write(db.update(hotelGroups).set(settings).where(eq(hotelGroups.groupId, groupId)));
}

/** The id of the backup that is being restored into this group, if any is. */
export async function restoreUnderWay({ db, groupId }: GroupDatabase): Promise<string | undefined> {
  return (await db.select().from(restores).where(eq(restores.groupId, groupId)).get())?.backupId;
}
