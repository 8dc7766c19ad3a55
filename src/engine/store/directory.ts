// The few questions that are asked before a group is known.
import { eq } from "drizzle-orm";
import { type DrizzleD1Database, drizzle } from "drizzle-orm/d1";
import { hotelGroups } from "./schema.ts";

export type HotelGroup = typeof hotelGroups.$inferSelect;

export class Directory {
  readonly db: DrizzleD1Database;

  constructor(d1: D1Database) {
    this.db = drizzle(d1);
  }

  group(groupId: string): Promise<HotelGroup | undefined> {
    return this.db.select().from(hotelGroups).where(eq(hotelGroups.groupId, groupId)).get();
  }

  groups(): Promise<HotelGroup[]> {
    return this.db.select().from(hotelGroups).orderBy(hotelGroups.groupId);
  }

  /** Throws unless D1 answers and has been migrated. */
  async ping(): Promise<void> {
    await this.db.select({ groupId: hotelGroups.groupId }).from(hotelGroups).limit(1);
  }
}
