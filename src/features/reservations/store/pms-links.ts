import { and, eq, inArray, isNotNull, isNull, ne, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import { allOf, type Feature } from "../../../engine/feature.ts";
import type { Change, GroupDatabase } from "../../../engine/store/database.ts";
import { type Scope, ScopedStore, wholeGroup } from "../../../engine/store/scope.ts";
import { precondition, write } from "../../../engine/store/sql.ts";
import type { GroupTable } from "../../../engine/store/table.ts";
import type { BookingRef } from "../../../kernel/caller.ts";
import { type Booking, searchTermsOf } from "../../bookings/index.ts";
import { bookings } from "../../bookings/schema.ts";
import { properties } from "../../hotels/schema.ts";
import { requests } from "../../requests/schema.ts";
import { NEW_BOOKING } from "../rules/reservations.ts";
import { payments, reservations } from "../schema.ts";
import type { Reservation } from "./reservations.ts";
import { hasReservation, isReservationsBooking } from "./sales.ts";

type StayTable = GroupTable & Record<"propertyId" | "bookingId", SQLiteColumn>;

declare module "../../../engine/feature.ts" {
  interface Feature {
    /** Tables whose rows go over to a booking made here when the PMS's copy of it is joined to it. */
    readonly movedWithStay?: readonly StayTable[];
  }
}

export interface PmsLink extends BookingRef {
  readonly pmsBookingId: string;
}

export type MadeHere = BookingRef &
  Pick<Reservation, "kind" | "endsOn" | "pmsBookingId"> &
  Pick<Booking, "status" | "revision"> & { readonly receivedMinor: number };

/** Ties stays that were booked here to the PMS's records of them. However many there are, they travel as one parameter. */
export class PmsLinks extends ScopedStore {
  /** At any of the group's hotels. */
  withPmsId(id: string): Promise<BookingRef[]> {
    const { propertyId, bookingId, pmsBookingId } = reservations;
    const hotels = this.db.select({ id: properties.propertyId }).from(properties).where(this.own(properties));
    const hasIt = this.own(
      reservations,
      inArray(propertyId, hotels),
      isNotNull(pmsBookingId),
      inArray(pmsBookingId, [id, id.toUpperCase()]),
    );
    return this.db.all(sql`SELECT ${propertyId} AS propertyId, ${bookingId} AS bookingId
      FROM ${reservations} INDEXED BY reservations_by_pms_id WHERE ${hasIt}`);
  }

  /** The bookings made here that have one of these ids, as their own or in the PMS. */
  async madeHere(named: readonly BookingRef[]): Promise<MadeHere[]> {
    if (named.length === 0) return [];
    const { propertyId, bookingId, kind, endsOn, pmsBookingId } = reservations;
    const isPaidOnIt = this.own(
      payments,
      eq(payments.bookingId, bookingId),
      eq(payments.propertyId, propertyId),
    );
    const received = sql`(SELECT coalesce(sum(${payments.amountMinor}), 0) FROM ${payments} WHERE ${isPaidOnIt})`;
    const through = (source: SQL, id: SQLiteColumn): SQL =>
      sql`SELECT ${propertyId} AS propertyId, ${bookingId} AS bookingId, ${kind} AS kind, ${endsOn} AS endsOn,
        ${pmsBookingId} AS pmsBookingId, ${bookings.status} AS status, ${bookings.revision} AS revision, ${received} AS receivedMinor
      FROM ${this.#each(named)} CROSS JOIN ${source} CROSS JOIN ${bookings}
      WHERE ${this.own(reservations, eq(propertyId, of("propertyId")), isNotNull(id), eq(id, of("bookingId")))} AND ${isReservationsBooking}`;
    return this.db.all(sql`${through(sql`${reservations}`, bookingId)}
      UNION ${through(sql`${reservations} INDEXED BY reservations_by_pms_id`, pmsBookingId)}`);
  }

  /** For each of these ids from the PMS, the one that its booking is stored under. */
  async ourIds(named: readonly BookingRef[]): Promise<(theirs: BookingRef) => string> {
    const found = await this.madeHere(named);
    const ours = new Map(found.map((one) => [`${one.propertyId} ${one.pmsBookingId}`, one.bookingId]));
    return ({ propertyId, bookingId }) => ours.get(`${propertyId} ${bookingId}`) ?? bookingId;
  }

  allUnchanged(read: readonly (BookingRef & Pick<Booking, "revision">)[]): Change {
    const same = and(this.#is(bookings), eq(bookings.revision, of("revision")));
    return precondition(
      sql`(SELECT count(*) FROM ${this.#each(read)} CROSS JOIN ${bookings} WHERE ${same}) = ${read.length}`,
    );
  }

  stillFree({ propertyId, bookingId, pmsBookingId }: PmsLink): Change {
    const isTaken = this.own(
      reservations,
      eq(reservations.propertyId, propertyId),
      eq(reservations.pmsBookingId, pmsBookingId),
      ne(reservations.bookingId, bookingId),
    );
    return precondition(sql`NOT EXISTS (SELECT 1 FROM ${reservations} WHERE ${isTaken})`);
  }

  /** Raises the revision, since a cancellation that was planned before would not reach the PMS. */
  link(links: readonly PmsLink[]): Change[] {
    if (links.length === 0) return [];
    return [
      this.#update(reservations, sql`pms_booking_id = ${of("pmsBookingId")}`, links),
      this.#update(bookings, sql`revision = revision + 1`, links),
    ];
  }

  /** Closes their items on the to-post list. */
  markEntered(links: readonly PmsLink[]): Change {
    const posted = sql`status = 'posted', reference = ${of("pmsBookingId")}, closed_by = 'the import', closed_at = ${this.now}`;
    const isOpen = sql`${requests.kind} = ${NEW_BOOKING} AND +${requests.status} = 'approved'`;
    return this.#update(requests, posted, links, and(this.#is(requests), isOpen));
  }

  /** What an import of the PMS's row would have made of the booking. */
  takeOver(booking: Booking, { pmsBookingId }: PmsLink, copy: Booking | undefined): Change {
    const { checkIn, checkOut, room, ratePlan, rateMinor, balanceMinor, isVip } = copy ?? booking;
    const stored = (column: SQLiteColumn): SQL =>
      sql`coalesce((SELECT ${column} FROM ${bookings} WHERE ${this.#one({ ...booking, bookingId: pmsBookingId })}), ${column})`;
    const { status, totalMinor, roomType, adults, children, phone, notes, arrivalTime } = bookings;
    const reference = pmsBookingId === booking.bookingId ? booking.reference : pmsBookingId;
    const personal = {
      ...{ reference, searchTerms: searchTermsOf({ guestName: booking.guestName, room, reference }) },
      ...{ phone: stored(phone), notes: stored(notes), arrivalTime: stored(arrivalTime) },
    };
    // As stored, without the granted changes that lie over the copy: those come along as requests.
    const values = {
      ...{ checkIn, checkOut, room, ratePlan, rateMinor, balanceMinor, isVip },
      ...{ status: stored(status), totalMinor: stored(totalMinor), roomType: stored(roomType) },
      ...{ adults: stored(adults), children: stored(children) },
      ...(booking.erasedAt === null && personal),
    };
    return write(this.db.update(bookings).set(values).where(this.#one(booking)));
  }

  /** Moves all that is filed under the PMS's ids to ours, and removes the second bookings. */
  absorb(links: readonly PmsLink[], features: readonly Feature[]): Change[] {
    if (links.length === 0) return [];
    const theirNotes = sql`(SELECT staff_notes FROM bookings AS copy WHERE copy.hotel_group_id = ${this.groupId}
      AND copy.booking_id = ${of("pmsBookingId")} AND copy.property_id = ${of("propertyId")})`;
    const allNotes = sql`staff_notes = (SELECT nullif(json_group_array(json(note)), '[]') FROM (
      SELECT value AS note FROM (SELECT value FROM json_each(${bookings.staffNotes}) UNION ALL SELECT value FROM json_each(${theirNotes}))
      ORDER BY value ->> 'at'))`;
    const copies = sql`(${bookings.bookingId}, ${bookings.propertyId}) IN (SELECT ${of("pmsBookingId")}, ${of("propertyId")} FROM ${this.#each(links)})`;
    return [
      this.#update(bookings, allNotes, links, sql`${this.#is(bookings)} AND ${bookings.erasedAt} IS NULL`),
      ...[requests, ...allOf(features, "movedWithStay")].map((table) =>
        write(sql`UPDATE OR REPLACE ${table} SET booking_id = ${of("bookingId")} FROM ${this.#each(links)}
          WHERE ${this.#is(table, "pmsBookingId")}`),
      ),
      write(this.db.delete(bookings).where(this.own(bookings, copies))),
    ];
  }

  /** So that the nights which are sold are the nights which the PMS has. Put it after the bookings' own changes. */
  followDates(stays: readonly BookingRef[]): Change {
    const checkOut = sql`(SELECT ${bookings.checkOut} FROM ${bookings} WHERE ${isReservationsBooking})`;
    return this.#update(reservations, sql`ends_on = ${checkOut}`, stays);
  }

  #update(table: StayTable, set: SQL, stays: readonly BookingRef[], where = this.#is(table)): Change {
    return write(sql`UPDATE ${table} SET ${set} FROM ${this.#each(stays)} WHERE ${where}`);
  }

  /** The group comes with each row. Given it as a constant, SQLite walks the whole group for an UPDATE. */
  #each(stays: readonly BookingRef[]): SQL {
    return sql`json_each(${JSON.stringify(stays.map((stay) => ({ ...stay, group: this.groupId })))}) AS stay`;
  }

  #is(table: StayTable, id: "bookingId" | "pmsBookingId" = "bookingId"): SQL | undefined {
    return and(
      eq(table.groupId, of("group")),
      eq(table.propertyId, of("propertyId")),
      eq(table.bookingId, of(id)),
    );
  }

  #one({ propertyId, bookingId }: BookingRef): SQL {
    return this.own(bookings, eq(bookings.bookingId, bookingId), eq(bookings.propertyId, propertyId));
  }
}

function of(name: keyof PmsLink | "group" | "revision"): SQL {
  return sql.raw(`stay.value ->> '${name}'`);
}

/** For an import's checks of a stored booking. */
export const MADE_HERE_FACTS = {
  is_journey: hasReservation(ne(reservations.kind, "stay")),
  is_unlinked: hasReservation(isNull(reservations.pmsBookingId)),
};

/** An import acts at every hotel, and for no one person. */
export function importScope(database: GroupDatabase, now?: string): Scope {
  return wholeGroup(database, now);
}
