import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import type { BookingRef, StayView } from "../domain/booking.ts";
import type { Actor, GuestScope } from "../domain/caller.ts";
import type { Page, PageRequest } from "../domain/paging.ts";
import { bookingStatusAt } from "../domain/reservations.ts";
import { isAmongFirst, isInView, matchesQuery } from "./booking-search.ts";
import { atHotels, type Change, type GroupDatabase, isAmong, precondition, write } from "./database.ts";
import { type Listing, readPage } from "./paging.ts";
import { isFeed, type Property } from "./properties.ts";
import { bookings, feeds, properties } from "./schema/hotels.ts";
import { travelers } from "./schema/reservations.ts";

export type Booking = typeof bookings.$inferSelect & {
  readonly hotel: Property;
  /** When the hotel's bookings were last imported. */
  readonly asOf: string | null;
  /** Its travelers' names and emails, so that no check of a booking's text can leave them out. */
  readonly travelerTexts: readonly (string | null)[];
};

const TRAVELER_TEXTS = sql`(
  SELECT json_group_array(json_array(${travelers.name}, ${travelers.email})) FROM ${travelers}
  WHERE ${travelers.groupId} = ${bookings.groupId} AND ${travelers.bookingId} = ${bookings.bookingId}
    AND ${travelers.propertyId} = ${bookings.propertyId})`.mapWith(
  (pairs: string): Booking["travelerTexts"] => JSON.parse(pairs).flat(),
);

export interface BookingFilter {
  readonly bookingId?: string | undefined;
  readonly guestEmail?: string | undefined;
  readonly propertyId?: string | undefined;
}

export interface BookingSearch {
  readonly query?: string | undefined;
  readonly view?: StayView | undefined;
  /** The hotels to search, each with the day that a view is of. */
  readonly days: Readonly<Record<string, string>>;
}

/** The bookings that one caller may see: those at their hotels, and for a guest only their own. */
export class Bookings {
  readonly #database: GroupDatabase;
  readonly #visible: SQL | undefined;
  readonly #isGuest: boolean;

  constructor(database: GroupDatabase, scope: Pick<Actor, "properties" | "guest">) {
    this.#database = database;
    this.#visible = visibleBookings(database.groupId, scope);
    this.#isGuest = scope.guest !== null;
  }

  /** Latest arrival first. */
  list({ bookingId, guestEmail, propertyId }: BookingFilter, page: PageRequest): Promise<Page<Booking>> {
    const where = and(
      bookingId === undefined ? undefined : inArray(bookings.bookingId, [bookingId, bookingId.toUpperCase()]),
      guestEmail === undefined ? undefined : eq(bookings.guestEmail, guestEmail),
      // The unary plus keeps SQLite from walking the hotel's arrivals instead of seeking the id or email.
      propertyId === undefined ? undefined : sql`+${bookings.propertyId} = ${propertyId}`,
    );
    return this.#page(where, page);
  }

  /** Latest arrival first. */
  async search({ query, view, days }: BookingSearch, page: PageRequest): Promise<Page<Booking>> {
    const hotels = Object.keys(days);
    const which = and(
      isAmong(sql`+${bookings.propertyId}`, hotels),
      query === undefined ? undefined : await matchesQuery(this.#database, query),
      view === undefined ? undefined : isInView(this.#database, view, days, new Date().toISOString()),
    );
    if (query !== undefined || view !== undefined || this.#isGuest) return this.#page(which, page);
    return this.#page(which, page, (where, orderBy, limit) => {
      const first = isAmongFirst(this.#database, hotels, { where, orderBy, limit });
      return this.#read(and(this.#visible, first), orderBy, limit);
    });
  }

  #page(
    which: SQL | undefined,
    page: PageRequest,
    read: Listing<Booking>["read"] = (...query) => this.#read(...query),
  ): Promise<Page<Booking>> {
    return readPage(
      this.#database,
      {
        table: bookings,
        where: and(this.#visible, which),
        sortBy: [bookings.checkIn, bookings.bookingId, bookings.propertyId],
        direction: "desc",
        positionOf: (booking) => [booking.checkIn, booking.bookingId, booking.propertyId],
        read,
      },
      page,
    );
  }

  async find(ref: BookingRef): Promise<Booking | undefined> {
    const [booking] = await this.#read(and(this.#visible, isBooking(ref)), [], 1);
    return booking;
  }

  /** The commit goes through only if nothing that bears on a decision has changed since this was read. */
  unchanged(booking: Booking): Change {
    const revision = this.#database.db
      .select({ revision: bookings.revision })
      .from(bookings)
      .where(this.#is(booking));
    return precondition(sql`${revision} = ${booking.revision}`);
  }

  /** Makes plans that rest on the booking as it was start again. */
  touch(booking: Booking): Change {
    const raised = { revision: sql`${bookings.revision} + 1` };
    return write(this.#database.db.update(bookings).set(raised).where(this.#is(booking)));
  }

  /** `fingerprint` names the suspect text that a manager has read. */
  clearText(booking: Booking, fingerprint: string): Change {
    const cleared = { clearedText: fingerprint, revision: sql`${bookings.revision} + 1` };
    return write(this.#database.db.update(bookings).set(cleared).where(this.#is(booking)));
  }

  #is(ref: BookingRef): SQL | undefined {
    return and(eq(bookings.groupId, this.#database.groupId), isBooking(ref));
  }

  async #read(where: SQL | undefined, orderBy: SQL[], limit: number): Promise<Booking[]> {
    const { db, groupId } = this.#database;
    const rows = await db
      .select({ booking: bookings, hotel: properties, asOf: feeds.asOf, travelerTexts: TRAVELER_TEXTS })
      .from(bookings)
      // A cross join fixes the order: bookings are found first, then each one's hotel.
      .crossJoin(properties)
      .leftJoin(feeds, isFeed(groupId, bookings.propertyId, "bookings"))
      .where(and(where, eq(properties.groupId, groupId), eq(properties.propertyId, bookings.propertyId)))
      .orderBy(...orderBy)
      .limit(limit);
    const now = new Date().toISOString();
    return rows.map(({ booking, ...joined }) => ({
      ...booking,
      status: bookingStatusAt(booking, now),
      ...joined,
    }));
  }
}

export function visibleBookings(
  groupId: string,
  scope: Pick<Actor, "properties" | "guest">,
): SQL | undefined {
  return and(
    eq(bookings.groupId, groupId),
    atHotels(sql`+${bookings.propertyId}`, scope.properties),
    scope.guest === null ? undefined : isGuestsOwn(scope.guest),
  );
}

function isGuestsOwn(guest: GuestScope): SQL | undefined {
  if (guest.kind === "nobody") return sql`0`;
  return guest.kind === "email" ? eq(bookings.guestEmail, guest.email) : isBooking(guest.stay);
}

function isBooking({ propertyId, bookingId }: BookingRef): SQL | undefined {
  return and(eq(bookings.bookingId, bookingId), eq(bookings.propertyId, propertyId));
}
