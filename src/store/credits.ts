import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import type { CreditLimit, CreditsSoFar } from "../domain/credits.ts";
import { businessDate as businessDateAt } from "../domain/dates.ts";
import { COUNTED_STATUSES } from "../domain/requests.ts";
import type { Booking } from "./bookings.ts";
import { type Change, type GroupDatabase, precondition } from "./database.ts";
import { type BookingKey, isOnBooking, seekRequests } from "./requests.ts";
import { requests } from "./schema/requests.ts";

/** One person's sums of granted credits. The same SQL is read for the plan and checked in the commit. */
export class Credits {
  readonly #database: GroupDatabase;
  readonly #personId: string;

  constructor(database: GroupDatabase, personId: string) {
    this.#database = database;
    this.#personId = personId;
  }

  soFar(booking: Booking, businessDate: string): Promise<CreditsSoFar> {
    const sums = sql`SELECT ${this.#onBooking(booking)} AS onBookingMinor, ${this.#today(booking, businessDate)} AS todayMinor`;
    return this.#database.db.get<CreditsSoFar>(sums);
  }

  /** As `soFar`, for a page of bookings in one query. */
  async soFarOnEach(
    bookings: readonly Booking[],
    now: string,
  ): Promise<{ booking: Booking; soFar: CreditsSoFar }[]> {
    const stays = bookings.map(({ propertyId, bookingId, hotel }) => [
      propertyId,
      bookingId,
      businessDateAt(now, hotel),
    ]);
    const stay = { propertyId: sql`stay.value ->> 0`, bookingId: sql`stay.value ->> 1` };
    const sums = await this.#database.db.all<CreditsSoFar>(sql`
      SELECT ${this.#onBooking(stay)} AS onBookingMinor, ${this.#today(stay, sql`stay.value ->> 2`)} AS todayMinor
      FROM json_each(${JSON.stringify(stays)}) AS stay ORDER BY stay.key`);
    return bookings.map((booking, place) => ({ booking, soFar: sums[place] as CreditsSoFar }));
  }

  staysWithinLimit(
    booking: Booking,
    businessDate: string,
    amountMinor: number,
    limit: CreditLimit,
  ): Change[] {
    return [
      precondition(sql`${this.#onBooking(booking)} + ${amountMinor} <= ${limit.perBookingMinor}`),
      precondition(sql`${this.#today(booking, businessDate)} + ${amountMinor} <= ${limit.perDayMinor}`),
    ];
  }

  staysWithinTotal(booking: Booking, amountMinor: number): Change[] {
    if (booking.totalMinor === null) return [];
    return [precondition(sql`${this.#onBooking(booking)} + ${amountMinor} <= ${booking.totalMinor}`)];
  }

  #onBooking(booking: BookingKey): SQL {
    return this.#sum(seekRequests(this.#database.groupId, isOnBooking(booking)));
  }

  #today(booking: BookingKey, businessDate: string | SQL): SQL {
    const grantedToday = and(eq(requests.grantedBy, this.#personId), eq(requests.grantedOn, businessDate));
    return this.#sum(
      and(seekRequests(this.#database.groupId, grantedToday), eq(requests.propertyId, booking.propertyId)),
    );
  }

  #sum(which: SQL | undefined): SQL {
    const counted = and(
      eq(requests.groupId, this.#database.groupId),
      eq(requests.kind, "credit"),
      inArray(sql`+${requests.status}`, COUNTED_STATUSES),
      which,
    );
    return sql`(SELECT coalesce(sum(${requests.amountMinor}), 0) FROM ${requests} WHERE ${counted})`;
  }
}
