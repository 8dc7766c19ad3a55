import { and, desc, eq, type Placeholder, type SQL, sql } from "drizzle-orm";
import { asOneColumn } from "../../engine/store/as-one-column.ts";
import {
  atHotels,
  type Change,
  type GroupDatabase,
  isAmong,
  precondition,
  write,
} from "../../engine/store/database.ts";
import { type Listing, readPage } from "../../engine/store/paging.ts";
import { preparedOnce } from "../../engine/store/prepared.ts";
import type { Actor, BookingRef, GuestScope } from "../../kernel/caller.ts";
import type { Page, PageRequest } from "../../kernel/paging.ts";
import { isAmongFirst, isInView, matchesQuery } from "../desk/store.ts";
import { feeds, properties } from "../hotels/schema.ts";
import { isFeed, type Property } from "../hotels/store/hotels.ts";
import { bookingStatusAt, type StayView } from "./rules.ts";
import { bookings, travelers } from "./schema.ts";

export type Booking = typeof bookings.$inferSelect & {
  readonly hotel: Property;
  /** When the hotel's bookings were last imported. */
  readonly asOf: string | null;
  /** Its travelers' names and emails, so that no check of a booking's text can leave them out. */
  readonly travelerTexts: readonly (string | null)[];
};

type Joined = Pick<Booking, "hotel" | "asOf" | "travelerTexts"> & {
  readonly booking: typeof bookings.$inferSelect;
};

/** A filter's values, or the placeholders that stand for them. */
type Wanted = Readonly<Record<string, string | Placeholder | undefined>>;

const SORT_BY = [bookings.checkIn, bookings.bookingId, bookings.propertyId];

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
  readonly #scope: Pick<Actor, "properties" | "guest">;

  constructor(database: GroupDatabase, scope: Pick<Actor, "properties" | "guest">) {
    this.#database = database;
    this.#scope = scope;
  }

  /** Latest arrival first. */
  async list(filter: BookingFilter, page: PageRequest): Promise<Page<Booking>> {
    const { bookingId, guestEmail, propertyId } = filter;
    const values = { bookingId, upperCaseId: bookingId?.toUpperCase(), guestEmail, propertyId };
    const given = Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : name));
    const placeholders = (): Wanted => Object.fromEntries(given.map((name) => [name, sql.placeholder(name)]));
    // Nearly every lookup fits on one page, and most calls make one.
    if (page.cursor === undefined) {
      const shape = ["bookings.list", this.#scope.properties, this.#scope.guest, given, page.limit];
      const firstPage = preparedOnce(this.#database, shape, () =>
        this.#select(and(this.#visible, isWanted(placeholders())), SORT_BY.map(desc), page.limit + 1),
      );
      const items = toBookings(await firstPage.all(values));
      if (items.length <= page.limit)
        return { items, nextCursor: null, totalCount: items.length, countStopped: false };
    }
    return this.#page(isWanted(values), page);
  }

  /** Latest arrival first. */
  async search({ query, view, days }: BookingSearch, page: PageRequest): Promise<Page<Booking>> {
    const hotels = Object.keys(days);
    const which = and(
      isAmong(sql`+${bookings.propertyId}`, hotels),
      query === undefined ? undefined : await matchesQuery(this.#database, query),
      view === undefined ? undefined : isInView(this.#database, view, days, new Date().toISOString()),
    );
    if (query !== undefined || view !== undefined || this.#scope.guest !== null)
      return this.#page(which, page);
    return this.#page(isAmong(bookings.propertyId, hotels), page, (where, orderBy, limit) => {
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
        sortBy: SORT_BY,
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

  get #visible(): SQL | undefined {
    return visibleBookings(this.#database.groupId, this.#scope);
  }

  async #read(where: SQL | undefined, orderBy: SQL[], limit: number): Promise<Booking[]> {
    return toBookings(await this.#select(where, orderBy, limit).all());
  }

  #select(
    where: SQL | undefined,
    orderBy: SQL[],
    limit: number,
  ): { all(values?: Wanted): Promise<Joined[]> } {
    const { db, groupId } = this.#database;
    return (
      db
        .select({
          booking: asOneColumn(bookings),
          hotel: asOneColumn(properties),
          asOf: feeds.asOf,
          travelerTexts: TRAVELER_TEXTS,
        })
        .from(bookings)
        // A cross join fixes the order: bookings are found first, then each one's hotel.
        .crossJoin(properties)
        .leftJoin(feeds, isFeed(groupId, bookings.propertyId, "bookings"))
        .where(and(where, eq(properties.groupId, groupId), eq(properties.propertyId, bookings.propertyId)))
        .orderBy(...orderBy)
        .limit(limit)
        .prepare()
    );
  }
}

function toBookings(rows: readonly Joined[]): Booking[] {
  const now = new Date().toISOString();
  return rows.map(({ booking, ...joined }) => ({
    ...booking,
    status: bookingStatusAt(booking, now),
    ...joined,
  }));
}

function isWanted({ bookingId, upperCaseId, guestEmail, propertyId }: Wanted): SQL | undefined {
  return and(
    bookingId === undefined ? undefined : sql`${bookings.bookingId} IN (${bookingId}, ${upperCaseId})`,
    guestEmail === undefined ? undefined : eq(bookings.guestEmail, guestEmail),
    // The unary plus keeps SQLite from walking the hotel's arrivals instead of seeking the id or email.
    propertyId === undefined ? undefined : sql`+${bookings.propertyId} = ${propertyId}`,
  );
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

/** The `bookings` row still holds its room or seats, coupon and points. Agrees with `bookingStatusAt`. */
export function isLive(at: string | SQL): SQL {
  return sql`(${bookings.status} NOT IN ('cancelled', 'lapsed')
    AND (${bookings.status} = 'pending' AND ${bookings.holdExpiresAt} <= ${at}) IS NOT TRUE)`;
}
