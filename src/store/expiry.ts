// What time has overtaken, in a whole group. Only the scheduled jobs come here.
import { and, eq, inArray, lte, type SQL, sql } from "drizzle-orm";
import { WAITING_STATUSES } from "../domain/requests.ts";
import { type Change, type GroupDatabase, ONE_ROW_CHANGED, write } from "../engine/store/database.ts";
import { bookings } from "../features/bookings/schema.ts";
import type { BookingRef } from "../kernel/caller.ts";
import { type HotelRequest, isOverdue, seekRequests } from "./requests.ts";
import { requests } from "./schema/requests.ts";

export function overdueRequests(
  { db, groupId }: GroupDatabase,
  now: string,
  most: number,
): Promise<HotelRequest[]> {
  return db
    .select()
    .from(requests)
    .where(
      and(
        eq(requests.groupId, groupId),
        seekRequests(groupId, inArray(requests.status, WAITING_STATUSES)),
        isOverdue(now),
      ),
    )
    .limit(most);
}

/** Goes through only if nobody has decided the request since it was read. */
export function expireRequest({ db, groupId }: GroupDatabase, request: HotelRequest, now: string): Change[] {
  const where = and(eq(requests.groupId, groupId), eq(requests.requestId, request.requestId), isOverdue(now));
  const expired = { status: "expired", closedAt: request.expiresAt } as const;
  return [write(db.update(requests).set(expired).where(where)), ONE_ROW_CHANGED];
}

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
