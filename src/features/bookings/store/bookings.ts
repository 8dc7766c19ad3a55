import { and, desc, eq, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { asOneColumn } from "../../../engine/store/as-one-column.ts";
import { type Prepared, readByKey } from "../../../engine/store/by-key.ts";
import type { Change } from "../../../engine/store/database.ts";
import { type Listing, readPage } from "../../../engine/store/paging.ts";
import { ScopedStore } from "../../../engine/store/scope.ts";
import { atHotels, precondition, write } from "../../../engine/store/sql.ts";
import type { Actor, BookingRef, GuestScope } from "../../../kernel/caller.ts";
import type { Page, PageRequest } from "../../../kernel/paging.ts";
import { isFeed, type Property } from "../../hotels/index.ts";
import { feeds, properties } from "../../hotels/schema.ts";
import { type BookingStatus, bookingStatusAt } from "../rules.ts";
import { bookingChanges, bookings, ID_NUMBER, type StaffNote, travelers } from "../schema.ts";

/** The stored row with the changes that were granted laid over it. Every rule reads this. */
export type Booking = typeof bookings.$inferSelect & {
  readonly hotel: Property;
  /** When the hotel's bookings were last imported, or for one that has gone from the exports, when it last was. */
  readonly asOf: string | null;
  /** Its travelers' names and emails, so that no check of a booking's text can leave them out. */
  readonly travelerTexts: readonly (string | null)[];
};

type Ranked = Booking & { readonly rank: number };

type Joined = Pick<Ranked, "hotel" | "asOf" | "travelerTexts" | "rank"> & {
  readonly booking: typeof bookings.$inferSelect;
  readonly status: BookingStatus;
  readonly totalMinor: number | null;
};

const MAX_SUGGESTED = 3;
const NO_LIMIT = -1;
const SORT_BY = [bookings.checkIn, bookings.bookingId, bookings.propertyId];

/** The latest one, unless it has lapsed: an earlier one never comes back. */
function grantedChange(value: SQLWrapper, kind: "cancellation" | "price_override"): SQL {
  return sql`(SELECT iif(${bookingChanges.holds}, ${value}, NULL) FROM ${bookingChanges}
    WHERE ${bookingChanges.groupId} = ${bookings.groupId} AND ${bookingChanges.bookingId} = ${bookings.bookingId}
      AND ${bookingChanges.propertyId} = ${bookings.propertyId} AND ${bookingChanges.kind} = ${kind}
    ORDER BY ${bookingChanges.grantedAt} DESC LIMIT 1)`;
}

/** A booking's status and total for conditions in SQL, with the granted changes laid over them. */
export const EFFECTIVE_STATUS = sql<BookingStatus>`coalesce(${grantedChange(sql`'cancelled'`, "cancellation")}, ${bookings.status})`;
export const EFFECTIVE_TOTAL = sql<
  number | null
>`coalesce(${grantedChange(bookingChanges.amountMinor, "price_override")}, ${bookings.totalMinor})`;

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

/** The bookings that one caller may see: those at their hotels, and for a guest only their own. */
export class Bookings extends ScopedStore {
  /** Latest arrival first. */
  async list(filter: BookingFilter, page: PageRequest): Promise<Page<Booking>> {
    const { bookingId, guestEmail, propertyId } = filter;
    // Most calls look up an id, which is at most one booking at each hotel. An agent's email can be on thousands.
    if (bookingId !== undefined && guestEmail === undefined && page.cursor === undefined) {
      const items = await this.#withId(bookingId, propertyId);
      if (items.length <= page.limit)
        return { items, nextCursor: null, totalCount: items.length, countStopped: false };
    }
    return this.page(isWanted(filter), page);
  }

  async #withId(typed: string, propertyId: string | undefined): Promise<Booking[]> {
    // The unary plus keeps SQLite from walking all the bookings of a guest's email instead of seeking the id.
    const where = (hasId: SQL): SQL | undefined => this.own(bookings, and(hasId, sql`+(${this.visible})`));
    const select = {
      key: bookings.bookingId,
      shape: ["bookings by id", this.actor.properties, this.actor.guest],
      build: (hasId: SQL) => this.#select(where(hasId), SORT_BY.map(desc), NO_LIMIT),
    };
    const found = toBookings(await readByKey(this.database, select, spellingsOf(typed)));
    return found.filter((booking) => propertyId === undefined || booking.propertyId === propertyId);
  }

  /** With a `rank`, the higher ones come first. */
  protected page(
    which: SQL | undefined,
    page: PageRequest,
    { rank, read }: { rank?: SQL | undefined; read?: Listing<Ranked>["read"] } = {},
  ): Promise<Page<Booking>> {
    return readPage<Ranked>(
      this.database,
      {
        table: bookings,
        where: and(this.visible, which),
        sortBy: rank ? [rank, ...SORT_BY] : SORT_BY,
        direction: "desc",
        positionOf: (booking) => [
          ...(rank ? [booking.rank] : []),
          booking.checkIn,
          booking.bookingId,
          booking.propertyId,
        ],
        read: read ?? ((...query) => this.read(...query, rank)),
      },
      page,
    );
  }

  async find(ref: BookingRef): Promise<Booking | undefined> {
    const [booking] = await this.read(and(this.visible, isBooking(ref)), [], 1);
    return booking;
  }

  /** Those whose id ends in the same digits. */
  endingLike(typed: string): Promise<Booking[]> {
    const ids = sql`SELECT booking_id FROM bookings INDEXED BY bookings_by_number WHERE hotel_group_id = ${this.groupId} AND ${ID_NUMBER} = ${/\d{3,}$/.exec(typed)?.[0] ?? null}`;
    return this.read(and(this.visible, sql`${bookings.bookingId} IN (${ids})`), [], MAX_SUGGESTED);
  }

  findAll(refs: readonly BookingRef[]): Promise<Booking[]> {
    const keys = JSON.stringify(refs.map(({ bookingId, propertyId }) => [bookingId, propertyId]));
    const isOne = sql`(${bookings.bookingId}, ${bookings.propertyId}) IN (SELECT value ->> 0, value ->> 1 FROM json_each(${keys}))`;
    return this.read(and(this.visible, isOne), [], refs.length);
  }

  addStaffNote(booking: Booking, note: StaffNote): Change[] {
    const added = { staffNotes: [...(booking.staffNotes ?? []), note], revision: booking.revision + 1 };
    return [this.unchanged(booking), write(this.db.update(bookings).set(added).where(this.#is(booking)))];
  }

  /** The commit goes through only if nothing that bears on a decision has changed since this was read. */
  unchanged(booking: Booking): Change {
    const revision = this.db.select({ revision: bookings.revision }).from(bookings).where(this.#is(booking));
    return precondition(sql`${revision} = ${booking.revision}`);
  }

  /** Makes plans that rest on the booking as it was start again. */
  touch(booking: BookingRef): Change {
    const raised = { revision: sql`${bookings.revision} + 1` };
    return write(this.db.update(bookings).set(raised).where(this.#is(booking)));
  }

  /** `fingerprint` names the suspect text that a manager has read. */
  clearText(booking: Booking, fingerprint: string): Change {
    const cleared = { clearedText: fingerprint, revision: sql`${bookings.revision} + 1` };
    return write(this.db.update(bookings).set(cleared).where(this.#is(booking)));
  }

  #is(ref: BookingRef): SQL | undefined {
    return this.own(bookings, isBooking(ref));
  }

  protected get visible(): SQL | undefined {
    return visibleBookings(this.groupId, this.actor);
  }

  protected async read(where: SQL | undefined, orderBy: SQL[], limit: number, rank?: SQL): Promise<Ranked[]> {
    return toBookings(await this.#select(where, orderBy, limit, rank).all());
  }

  #select(where: SQL | undefined, orderBy: SQL[], limit: number, rank: SQL = sql`0`): Prepared<Joined> {
    return (
      this.db
        .select({
          bookingId: bookings.bookingId,
          booking: asOneColumn(bookings).as("booking"),
          hotel: asOneColumn(properties).as("hotel"),
          status: EFFECTIVE_STATUS.as("effective_status"),
          totalMinor: EFFECTIVE_TOTAL.as("effective_total"),
          asOf: feeds.asOf,
          travelerTexts: TRAVELER_TEXTS.as("traveler_texts"),
          rank: sql<number>`${rank}`.as("match_rank"),
        })
        .from(bookings)
        // A cross join fixes the order: bookings are found first, then each one's hotel.
        .crossJoin(properties)
        .leftJoin(feeds, isFeed(this.groupId, bookings.propertyId, "bookings"))
        .where(and(where, this.own(properties), eq(properties.propertyId, bookings.propertyId)))
        .orderBy(...orderBy)
        .limit(limit)
        .prepare()
    );
  }
}

function toBookings(rows: readonly Joined[]): Ranked[] {
  const now = new Date().toISOString();
  return rows.map(({ booking, ...joined }) => ({
    ...booking,
    ...joined,
    asOf: booking.lastSeenAt ?? joined.asOf,
    status: bookingStatusAt({ ...booking, status: joined.status }, now),
  }));
}

function spellingsOf(bookingId: string): string[] {
  return [bookingId, bookingId.toUpperCase()];
}

function isWanted({ bookingId, guestEmail, propertyId }: BookingFilter): SQL | undefined {
  return and(
    bookingId === undefined ? undefined : sql`${bookings.bookingId} IN ${spellingsOf(bookingId)}`,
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
  return sql`(${EFFECTIVE_STATUS} NOT IN ('cancelled', 'lapsed')
    AND (${bookings.status} = 'pending' AND ${bookings.holdExpiresAt} <= ${at}) IS NOT TRUE)`;
}
