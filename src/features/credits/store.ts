import { and, eq, inArray, not, type SQL, sql } from "drizzle-orm";
import type { ImportRule } from "../../engine/importing/kind.ts";
import type { Change } from "../../engine/store/database.ts";
import { ScopedStore } from "../../engine/store/scope.ts";
import { isAmong, precondition } from "../../engine/store/sql.ts";
import { businessDate as businessDateAt } from "../../kernel/dates.ts";
import { type Booking, bookingsKind } from "../bookings/index.ts";
import { bookings } from "../bookings/schema.ts";
import type { CreditLimit } from "../hotels/index.ts";
import { type BookingKey, COUNTED_STATUSES, isOnBooking, seekRequests } from "../requests/index.ts";
import { requests } from "../requests/schema.ts";
import type { CreditsSoFar } from "./rules.ts";

/** A booking's granted refunds: those that staff have paid back, and those that they still must. */
export interface Refunds {
  readonly paidBackMinor: number;
  readonly pendingMinor: number;
}

/** Sums of granted credits and refunds, as one person meets them. The same SQL is read for the plan and checked in the commit. */
export class Credits extends ScopedStore {
  soFar(booking: Booking, businessDate: string): Promise<CreditsSoFar> {
    return this.db.get<CreditsSoFar>(sql`SELECT ${this.#sums(booking, businessDate)}`);
  }

  async givenBackOn(booking: BookingKey): Promise<number> {
    return (await this.db.get<{ minor: number }>(sql`SELECT ${this.#givenBack(booking)} AS minor`)).minor;
  }

  async refundsOn(booking: BookingKey): Promise<Refunds> {
    const isOnIt = seekRequests(this.groupId, isOnBooking(booking));
    const isPaid = eq(sql`+${requests.status}`, "posted");
    return this.db.get<Refunds>(sql`SELECT ${this.#sum("refund", and(isOnIt, isPaid))} AS paidBackMinor,
      ${this.#sum("refund", and(isOnIt, not(isPaid)))} AS pendingMinor`);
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
    const sums = await this.db.all<CreditsSoFar>(sql`
      SELECT ${this.#sums(stay, sql`stay.value ->> 2`)}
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
      precondition(sql`${this.#onBooking(booking, "credit")} + ${amountMinor} <= ${limit.perBookingMinor}`),
      precondition(sql`${this.#today(booking, businessDate)} + ${amountMinor} <= ${limit.perDayMinor}`),
    ];
  }

  /** The booking's credits and refunds, with this much more. */
  staysWithinTotal(booking: Booking, amountMinor: number): Change[] {
    if (booking.totalMinor === null) return [];
    return [precondition(sql`${this.#givenBack(booking)} + ${amountMinor} <= ${booking.totalMinor}`)];
  }

  /** For a decision that shows these sums, and so must not outlive them. */
  unchanged(booking: Booking, { onBookingMinor, refundedMinor }: CreditsSoFar): Change[] {
    return [
      precondition(sql`${this.#onBooking(booking, "credit")} = ${onBookingMinor}`),
      precondition(sql`${this.#onBooking(booking, "refund")} = ${refundedMinor}`),
    ];
  }

  #sums(booking: BookingKey, businessDate: string | SQL): SQL {
    return sql`${this.#onBooking(booking, "credit")} AS onBookingMinor,
      ${this.#onBooking(booking, "refund")} AS refundedMinor,
      ${this.#today(booking, businessDate)} AS todayMinor`;
  }

  #givenBack(booking: BookingKey): SQL {
    return sql`${this.#onBooking(booking, "credit")} + ${this.#onBooking(booking, "refund")}`;
  }

  #onBooking(booking: BookingKey, kind: "credit" | "refund"): SQL {
    return this.#sum(kind, seekRequests(this.groupId, isOnBooking(booking)));
  }

  #today(booking: BookingKey, businessDate: string | SQL): SQL {
    const grantedToday = and(
      eq(requests.grantedBy, this.actor.personId),
      eq(requests.grantedOn, businessDate),
    );
    return this.#sum(
      "credit",
      and(seekRequests(this.groupId, grantedToday), eq(requests.propertyId, booking.propertyId)),
    );
  }

  #sum(kind: "credit" | "refund", which: SQL | undefined): SQL {
    const counted = this.own(
      requests,
      eq(requests.kind, kind),
      inArray(sql`+${requests.status}`, COUNTED_STATUSES),
      which,
    );
    return sql`(SELECT coalesce(sum(${requests.amountMinor}), 0) FROM ${requests} WHERE ${counted})`;
  }
}

export const totalCoversCredits: ImportRule = {
  kind: bookingsKind,
  facts: {
    credited: sql`(SELECT coalesce(sum(${requests.amountMinor}), 0) FROM ${requests}
      WHERE ${requests.groupId} = ${bookings.groupId} AND ${requests.bookingId} = ${bookings.bookingId}
        AND ${requests.propertyId} = ${bookings.propertyId} AND ${requests.kind} = 'credit'
        AND ${isAmong(sql`+${requests.status}`, COUNTED_STATUSES)})`,
  },
  checkChange(before, { total }) {
    const fallsShort = total !== null && total !== before.total && Number(total) < Number(before.credited);
    return fallsShort ? "total is now below the credits granted on this booking" : undefined;
  },
};
