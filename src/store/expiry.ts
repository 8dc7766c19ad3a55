// What time has overtaken, in a whole group. Only the scheduled jobs come here.
import { and, eq, inArray, lte, type SQL, sql } from "drizzle-orm";
import { WAITING_STATUSES } from "../domain/requests.ts";
import type { BookingRef } from "../kernel/caller.ts";
import { type Change, type GroupDatabase, ONE_ROW_CHANGED, write } from "./database.ts";
import { countUpTo } from "./paging.ts";
import { type HotelRequest, isOverdue, seekRequests } from "./requests.ts";
import { bookings } from "./schema/hotels.ts";
import { requests, retries } from "./schema/requests.ts";
import { spentChallenges } from "./schema/sign-in-methods.ts";
import { signIns } from "./schema/sign-ins.ts";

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

/** Tables whose rows mean nothing once they have expired, each with the rest of its primary key. */
const SHORT_LIVED = [
  { name: "retry records", table: retries, key: retries.callHash },
  { name: "sign-ins", table: signIns, key: signIns.secretHash },
  { name: "passkey challenges", table: spentChallenges, key: spentChallenges.challenge },
] as const;

export interface Sweep {
  readonly name: string;
  readonly count: number;
  readonly change: Change;
}

/** For each table that has expired rows, the deletion of up to `most` of them. */
export async function planSweeps(database: GroupDatabase, now: string, most: number): Promise<Sweep[]> {
  const { db, groupId } = database;
  const sweeps: Sweep[] = [];
  for (const { name, table, key } of SHORT_LIVED) {
    const where = and(eq(table.groupId, groupId), lte(table.expiresAt, now));
    const count = await countUpTo(database, { table, where }, most);
    const some = db.select({ key }).from(table).where(where).limit(most);
    const change = write(db.delete(table).where(and(eq(table.groupId, groupId), inArray(key, some))));
    if (count > 0) sweeps.push({ name, count, change });
  }
  return sweeps;
}
