import { and, eq, gt, isNotNull, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import { commitTime } from "../../../engine/ledger/store.ts";
import { queueEffect } from "../../../engine/outbox/store.ts";
import type { Change } from "../../../engine/store/database.ts";
import { ScopedStore } from "../../../engine/store/scope.ts";
import { insertNew, ONE_ROW_CHANGED, precondition, write } from "../../../engine/store/sql.ts";
import type { BookingRef } from "../../../kernel/caller.ts";
import { type Booking, isLive } from "../../bookings/index.ts";
import { bookings, travelers } from "../../bookings/schema.ts";

import { isOnBooking, seekRequests } from "../../requests/index.ts";
import { requests } from "../../requests/schema.ts";
import { RECHECK_PAYMENT } from "../names.ts";
import { NEW_BOOKING, totalOf } from "../rules/reservations.ts";

import { payments, reservations } from "../schema.ts";

type Keys = "groupId" | "propertyId" | "bookingId";

export type Reservation = Omit<typeof reservations.$inferSelect, Keys>;
export type Traveler = Omit<typeof travelers.$inferSelect, Keys>;
export type Payment = Omit<typeof payments.$inferSelect, Keys>;
export type NewBooking = Omit<typeof bookings.$inferInsert, "groupId">;
export type BookingAmendment = Partial<Pick<Booking, "status" | "holdExpiresAt" | "totalMinor" | "adults">>;

/** All that is known of a booking that was made here. */
export interface Reserved {
  readonly reservation: Reservation;
  /** The lead first. */
  readonly travelers: readonly Traveler[];
  readonly payments: readonly Payment[];
}

/** Takes a booking and not an id: only the caller's own `Bookings` hands one out. */
export class Reservations extends ScopedStore {
  /** undefined for a booking that came from the PMS. */
  async of(booking: Booking): Promise<Reserved | undefined> {
    const [[reservation], party, paid] = await this.db.batch([
      this.db.select().from(reservations).where(this.#on(reservations, booking)),
      this.db.select().from(travelers).where(this.#on(travelers, booking)).orderBy(travelers.position),
      this.db.select().from(payments).where(this.#on(payments, booking)),
    ]);
    return (
      reservation && { reservation: withPmsTotal(reservation, booking), travelers: party, payments: paid }
    );
  }

  add(booking: NewBooking, reservation: Reservation, lead: Traveler): Change[] {
    return [
      ...insertNew(this.database, bookings, { ...booking, groupId: this.groupId }),
      write(this.db.insert(reservations).values({ ...reservation, ...this.#keys(booking) })),
      this.addTraveler(booking, lead),
    ];
  }

  /** Goes through only on the revision that was read, and raises it. Every change to a reservation starts with this. */
  amend(booking: Booking, fields: BookingAmendment, reservation?: Partial<Reservation>): Change[] {
    const asRead = and(this.#on(bookings, booking), eq(bookings.revision, booking.revision));
    const { propertyId, bookingId } = booking;
    const isPaying = sql`EXISTS (SELECT 1 FROM ${reservations} WHERE ${this.#on(reservations, booking)} AND ${isNotNull(reservations.startedPayingAt)})`;
    const raised = { ...fields, revision: booking.revision + 1 };
    return [
      write(this.db.update(bookings).set(raised).where(asRead)),
      ONE_ROW_CHANGED,
      ...(reservation
        ? [write(this.db.update(reservations).set(reservation).where(this.#on(reservations, booking)))]
        : []),
      ...(fields.status === "cancelled" ? [this.#callOffEntry(booking)] : []),
      queueEffect(
        this.database,
        RECHECK_PAYMENT,
        { propertyId, bookingId },
        { lane: propertyId, when: isPaying },
      ),
    ];
  }

  /** Put it before any change to the booking's status or hold. */
  stillLive(booking: Booking): Change {
    const live = and(this.#on(bookings, booking), isLive(commitTime(this.groupId)));
    return precondition(sql`EXISTS (SELECT 1 FROM ${bookings} WHERE ${live})`);
  }

  /** How many bookings under the email are held unpaid, at any of the group's hotels. */
  async holdsOf(email: string, now: string): Promise<number> {
    const counted = sql`SELECT ${this.#holds(email, now)} AS holds`;
    return (await this.db.get<{ holds: number }>(counted)).holds;
  }

  /** Put it before the booking that is added. */
  holdsFewerThan(email: string, most: number): Change {
    return precondition(sql`${this.#holds(email, commitTime(this.groupId))} < ${most}`);
  }

  /** Confirmed stays under an email that are still to come, and still to be paid on arrival. */
  async unpaidStaysOf(email: string, today: string): Promise<number> {
    const counted = sql`SELECT ${this.#unpaidStays(email, today)} AS stays`;
    return (await this.db.get<{ stays: number }>(counted)).stays;
  }

  unpaidStaysFewerThan(email: string, today: string, most: number): Change {
    return precondition(sql`${this.#unpaidStays(email, today)} < ${most}`);
  }

  addTraveler(booking: BookingRef, traveler: Traveler): Change {
    return write(this.db.insert(travelers).values({ ...traveler, ...this.#keys(booking) }));
  }

  /** On any booking at this booking's hotel. */
  async isReferenceUsed({ propertyId }: Booking, reference: string): Promise<boolean> {
    const atHotel = this.own(payments, eq(payments.propertyId, propertyId));
    return (await this.db.$count(payments, and(atHotel, eq(payments.reference, reference)))) > 0;
  }

  /** Goes through only if the hotel has no payment with that reference. */
  addPayment(booking: BookingRef, payment: Payment): Change[] {
    return insertNew(this.database, payments, { ...payment, ...this.#keys(booking) });
  }

  #callOffEntry(booking: BookingRef): Change {
    const isOpen = and(eq(requests.kind, NEW_BOOKING), sql`+${requests.status} = 'approved'`);
    const outcome = {
      status: "cancelled",
      closedBy: this.actor.personId,
      closedAt: this.now,
      note: "The booking was cancelled.",
    } as const;
    const onIt = seekRequests(this.groupId, isOnBooking(booking));
    return write(
      this.db
        .update(requests)
        .set(outcome)
        .where(this.own(requests, onIt, isOpen)),
    );
  }

  #holds(email: string, at: string | SQL): SQL {
    const isHeld = this.own(
      bookings,
      eq(bookings.guestEmail, email),
      eq(bookings.status, "pending"),
      gt(bookings.holdExpiresAt, at),
    );
    return sql`(SELECT count(*) FROM ${bookings} INDEXED BY bookings_by_email WHERE ${isHeld})`;
  }

  #unpaidStays(email: string, today: string): SQL {
    const isUnpaid = this.own(
      bookings,
      eq(bookings.guestEmail, email),
      eq(bookings.status, "confirmed"),
      gt(bookings.checkOut, today),
      this.own(reservations),
      eq(reservations.bookingId, bookings.bookingId),
      eq(reservations.propertyId, bookings.propertyId),
      eq(reservations.paymentMethod, "on_arrival"),
    );
    return sql`(SELECT count(*) FROM ${bookings} INDEXED BY bookings_by_email CROSS JOIN ${reservations} WHERE ${isUnpaid})`;
  }

  #keys({ propertyId, bookingId }: BookingRef): Record<Keys, string> {
    return { groupId: this.groupId, propertyId, bookingId };
  }

  #on(table: Record<Keys, SQLiteColumn>, { propertyId, bookingId }: BookingRef): SQL | undefined {
    return this.own(table, eq(table.bookingId, bookingId), eq(table.propertyId, propertyId));
  }
}

/** Once the PMS has a stay, its total there is what the guest owes. */
function withPmsTotal(reservation: Reservation, { totalMinor }: Booking): Reservation {
  const isOther =
    reservation.pmsBookingId !== null && totalMinor !== null && totalMinor !== totalOf(reservation);
  return isOther ? { ...reservation, overrideMinor: totalMinor } : reservation;
}

export function receivedOn({ payments: paid }: Reserved): number {
  return paid.reduce((sum, payment) => sum + payment.amountMinor, 0);
}
