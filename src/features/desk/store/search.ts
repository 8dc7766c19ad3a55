// The desk's search. Each condition gives SQLite an index to seek, so none reads the whole table.
import { and, eq, ne, type SQL, sql } from "drizzle-orm";
import type { GroupDatabase } from "../../../engine/store/database.ts";
import { isAmong } from "../../../engine/store/sql.ts";
import { businessDate } from "../../../kernel/dates.ts";
import type { Page, PageRequest } from "../../../kernel/paging.ts";
import { type Booking, Bookings, EFFECTIVE_STATUS, isLive, type StayView } from "../../bookings/index.ts";
import { bookings } from "../../bookings/schema.ts";
import type { Property } from "../../hotels/index.ts";
import { hasReservation } from "../../reservations/index.ts";
import { reservations } from "../../reservations/schema.ts";
import { matchOf } from "./match.ts";

interface Search {
  readonly query?: string | undefined;
  readonly view?: StayView | undefined;
  readonly hotels: readonly Property[];
  /** The day that a view is of, if not each hotel's today. */
  readonly date?: string | undefined;
}

export class BookingSearch extends Bookings {
  /** Exact matches first, among them whoever is checked in, and then the latest arrival. */
  async search({ query, view, date, hotels: places }: Search, page: PageRequest): Promise<Page<Booking>> {
    const hotels = places.map(({ propertyId }) => propertyId);
    const days = Object.fromEntries(
      places.map((hotel) => {
        const today = businessDate(this.now, hotel);
        return [hotel.propertyId, { date: date ?? today, today }];
      }),
    );
    const match = query === undefined ? undefined : await matchOf(this.database, query);
    const which = and(
      isAmong(sql`+${bookings.propertyId}`, hotels),
      match?.where,
      view === undefined ? undefined : isInView(this.database, view, days, this.now),
    );
    if (query !== undefined || view !== undefined || this.actor.guest !== null)
      return this.page(which, page, {
        rank: match?.rank && sql`(2 * ${match.rank} + ${IS_CHECKED_IN})`,
      });

    return this.page(isAmong(bookings.propertyId, hotels), page, {
      read: (where, orderBy, limit) => {
        const first = isAmongFirst(this.database, hotels, { where, orderBy, limit });
        return this.read(and(this.visible, first), orderBy, limit);
      },
    });
  }
}

const KEY = sql`${bookings.bookingId}, ${bookings.propertyId}`;
const IS_JOURNEY = hasReservation(ne(reservations.kind, "stay"));

const DAY = sql`day.value ->> 'date'`;
const STAYS_THE_NIGHT = sql`${bookings.checkOut} > ${DAY}`;
const IS_CHECKED_IN = sql`(${bookings.status} = 'in_house')`;
/** Today, whoever has not left yet is in the house too, even a day late. */
const IS_STILL_HERE = sql`${bookings.status} <> 'checked_out'
  AND (${STAYS_THE_NIGHT} OR ${IS_CHECKED_IN} OR ${bookings.checkIn} < ${DAY} AND ${bookings.checkOut} = ${DAY})`;

/** Which index each view seeks, and what it asks of a booking. */
const VIEWS: Readonly<Record<StayView, { index: SQL; holds: SQL }>> = {
  arrivals: { index: sql`bookings_by_arrival`, holds: sql`${bookings.checkIn} = ${DAY}` },
  departures: { index: sql`bookings_by_departure`, holds: sql`${bookings.checkOut} = ${DAY}` },
  // By departure, since the past grows for ever and the future does not.
  in_house: {
    index: sql`bookings_by_departure`,
    holds: sql`${bookings.checkOut} >= date(${DAY}, '-1 day') AND ${bookings.checkIn} <= ${DAY}
      AND iif(${DAY} = day.value ->> 'today', ${IS_STILL_HERE}, ${STAYS_THE_NIGHT})`,
  },
};

/** `days` gives each hotel's own date, by its id. Without INDEXED BY, SQLite reads the whole group. */
function isInView(
  { groupId }: GroupDatabase,
  view: StayView,
  days: Readonly<Record<string, { date: string; today: string }>>,
  now: string,
): SQL {
  const { index, holds } = VIEWS[view];
  const isExpected = and(
    isLive(now),
    ne(EFFECTIVE_STATUS, "cancelled"),
    view === "arrivals" ? undefined : ne(bookings.status, "no_show"),
  );
  return sql`(${KEY}) IN (
    SELECT ${KEY} FROM json_each(${JSON.stringify(days)}) AS day CROSS JOIN ${bookings} INDEXED BY ${index}
    WHERE ${bookings.groupId} = ${groupId} AND ${bookings.propertyId} = day.key
      AND ${holds} AND ${isExpected} AND NOT ${IS_JOURNEY})`;
}

/** The first `limit` at each hotel, which hold the first `limit` overall. It spares sorting a whole group. */
function isAmongFirst(
  { groupId }: GroupDatabase,
  hotels: readonly string[],
  { where, orderBy, limit }: { where: SQL | undefined; orderBy: SQL[]; limit: number },
): SQL {
  const first = sql`
    SELECT ${bookings.bookingId} FROM ${bookings} INDEXED BY bookings_by_arrival
    WHERE ${and(where, eq(bookings.propertyId, sql`hotel.value`))}
    ORDER BY ${sql.join(orderBy, sql`, `)} LIMIT ${limit}`;
  return sql`(${KEY}) IN (
    SELECT ${KEY} FROM json_each(${JSON.stringify(hotels)}) AS hotel CROSS JOIN ${bookings}
    WHERE ${bookings.groupId} = ${groupId} AND +${bookings.propertyId} = hotel.value
      AND ${bookings.bookingId} IN (${first}))`;
}
