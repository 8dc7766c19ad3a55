// What time has overtaken, in a whole group. Only the scheduled jobs come here.
import { and, eq, lte, type SQL, sql } from "drizzle-orm";
import type { Change, GroupDatabase } from "../../../engine/store/database.ts";
import { ONE_ROW_CHANGED, write } from "../../../engine/store/sql.ts";
import type { BookingRef } from "../../../kernel/caller.ts";
import { bookings } from "../../bookings/schema.ts";

export function overdueHolds(
  { db, groupId }: GroupDatabase,
  now: string,
  most: number,
): Promise<BookingRef[]> {
  return db
    .select({ propertyId: bookings.propertyId, bookingId: bookings.bookingId })
    .from(bookings)
    .where(isOverdueHold(groupId, now))
    .orderBy(bookings.holdExpiresAt)
    .limit(most);
}

/** Goes through only if the booking has not been paid or cancelled since it was read. */
export function lapseHold({ db, groupId }: GroupDatabase, hold: BookingRef, now: string): Change[] {
  const where = and(
    eq(bookings.bookingId, hold.bookingId),
    eq(bookings.propertyId, hold.propertyId),
    isOverdueHold(groupId, now),
  );
  const lapsed = { status: "lapsed", holdExpiresAt: null, revision: sql`${bookings.revision} + 1` } as const;
  return [write(db.update(bookings).set(lapsed).where(where)), ONE_ROW_CHANGED];
}

function isOverdueHold(groupId: string, now: string): SQL | undefined {
  return and(eq(bookings.groupId, groupId), eq(bookings.status, "pending"), lte(bookings.holdExpiresAt, now));
}
