import { eq, exists, sql } from "drizzle-orm";
import type { Change } from "../../engine/store/database.ts";
import { hotelGroups } from "../../engine/store/schema.ts";
import { GroupStore } from "../../engine/store/scope.ts";
import { precondition } from "../../engine/store/sql.ts";
import { bookings } from "../bookings/schema.ts";
import { properties } from "../hotels/schema.ts";

/** Each group has a ledger of its own, so only the database can choose between two first groups. */
export const STILL_NO_GROUP: Change = precondition(sql`NOT EXISTS (SELECT 1 FROM ${hotelGroups})`);

export class Progress extends GroupStore {
  async hotelsWithBookings(): Promise<string[]> {
    const atHotel = this.own(bookings, eq(bookings.propertyId, properties.propertyId));
    const rows = await this.db
      .select({ id: properties.propertyId })
      .from(properties)
      .where(this.own(properties, exists(this.db.select({ one: sql`1` }).from(bookings).where(atHotel))));
    return rows.map(({ id }) => id);
  }
}
