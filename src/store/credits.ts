import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import type { CreditLimit, CreditsSoFar } from "../domain/credits.ts";
import { COUNTED_STATUSES } from "../domain/requests.ts";
import type { Booking } from "./bookings.ts";
import { type Change, type GroupDatabase, precondition } from "./database.ts";
import { isOnBooking } from "./requests.ts";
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

  #onBooking(booking: Booking): SQL {
    return this.#sum(isOnBooking(booking));
  }

  #today(booking: Booking, businessDate: string): SQL {
    return this.#sum(
      and(
        eq(requests.grantedBy, this.#personId),
        eq(requests.grantedOn, businessDate),
        eq(requests.propertyId, booking.propertyId),
      ),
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
