// The desk's search. Each condition gives SQLite an index to seek, so none reads the whole table.
import { and, eq, inArray, ne, type SQL, sql } from "drizzle-orm";
import type { GroupDatabase } from "../../engine/store/database.ts";
import { isAmong } from "../../engine/store/sql.ts";
import type { Page, PageRequest } from "../../kernel/paging.ts";
import { searchWords } from "../../kernel/words.ts";
import { type Booking, Bookings, EFFECTIVE_STATUS, isLive, type StayView } from "../bookings/index.ts";
import { bookings, bookingTerms } from "../bookings/schema.ts";
import { hasReservation } from "../reservations/index.ts";
import { reservations } from "../reservations/schema.ts";

interface Search {
  readonly query?: string | undefined;
  readonly view?: StayView | undefined;
  /** The hotels to search, each with the day that a view is of. */
  readonly days: Readonly<Record<string, string>>;
}

export class BookingSearch extends Bookings {
  /** Latest arrival first. */
  async search({ query, view, days }: Search, page: PageRequest): Promise<Page<Booking>> {
    const hotels = Object.keys(days);
    const which = and(
      isAmong(sql`+${bookings.propertyId}`, hotels),
      query === undefined ? undefined : await matchesQuery(this.database, query),
      view === undefined ? undefined : isInView(this.database, view, days, this.now),
    );
    if (query !== undefined || view !== undefined || this.actor.guest !== null) return this.page(which, page);

    return this.page(isAmong(bookings.propertyId, hotels), page, (where, orderBy, limit) => {
      const first = isAmongFirst(this.database, hotels, { where, orderBy, limit });
      return this.read(and(this.visible, first), orderBy, limit);
    });
  }
}

/** The first and last term that a word of the query matches. */
type TermRange = readonly [first: string, last: string];

const LAST_CHARACTER = "\u{10FFFF}";
/** How far each word's matches are counted. The second round is for queries of common words only. */
const COUNTING_ROUNDS = [200, 10_000];

/** Bookings with this email or id, or with every one of these words in their name, room and reference. */
async function matchesQuery(database: GroupDatabase, query: string): Promise<SQL | undefined> {
  if (/^\S+@\S+$/.test(query)) return eq(bookings.guestEmail, query.toLowerCase());
  const ids = [query, query.toUpperCase(), query.toLowerCase()];
  const hasId = inArray(bookings.bookingId, ids);
  const ranges = searchWords(query).map(rangeOf);
  const rarest = await rarestOf(database, ranges);
  if (rarest === undefined) return hasId;

  const candidates = sql`
    SELECT ${bookingTerms.bookingId} FROM ${bookingTerms} WHERE ${isTermIn(database, ...rarest)}
    UNION ALL SELECT value FROM json_each(${JSON.stringify(ids)})`;
  return sql`${bookings.bookingId} IN (${candidates}) AND (${hasId} OR ${hasEvery(ranges)})`;
}

/** The start of a name will do, but room 21 is not room 214. */
function rangeOf(word: string): TermRange {
  return [word, /\p{N}/u.test(word) ? word : word + LAST_CHARACTER];
}

async function rarestOf(database: GroupDatabase, ranges: TermRange[]): Promise<TermRange | undefined> {
  if (ranges.length < 2) return ranges[0];
  const isMatch = isTermIn(database, sql`word.value ->> 0`, sql`word.value ->> 1`);
  for (const most of COUNTING_ROUNDS) {
    const rarest = await database.db.get<{ place: number; matches: number }>(sql`
      SELECT word.key AS place,
        (SELECT count(*) FROM (SELECT 1 FROM ${bookingTerms} WHERE ${isMatch} LIMIT ${most})) AS matches
      FROM json_each(${JSON.stringify(ranges)}) AS word ORDER BY matches LIMIT 1`);
    if (rarest.matches < most) return ranges[rarest.place];
  }
  return ranges[0];
}

function isTermIn({ groupId }: GroupDatabase, first: string | SQL, last: string | SQL): SQL {
  return sql`${bookingTerms.groupId} = ${groupId} AND ${bookingTerms.term} BETWEEN ${first} AND ${last}`;
}

function hasEvery(ranges: readonly TermRange[]): SQL {
  return sql`NOT EXISTS (
    SELECT 1 FROM json_each(${JSON.stringify(ranges)}) AS word WHERE NOT EXISTS (
      SELECT 1 FROM json_each(${bookings.searchTerms}) AS term
      WHERE term.value BETWEEN word.value ->> 0 AND word.value ->> 1))`;
}

const KEY = sql`${bookings.bookingId}, ${bookings.propertyId}`;
const IS_JOURNEY = hasReservation(ne(reservations.kind, "stay"));

/** Which index each view seeks, and what it asks of a booking. `day.value` is the hotel's date. */
const VIEWS: Readonly<Record<StayView, { index: SQL; holds: SQL }>> = {
  arrivals: { index: sql`bookings_by_arrival`, holds: sql`${bookings.checkIn} = day.value` },
  departures: { index: sql`bookings_by_departure`, holds: sql`${bookings.checkOut} = day.value` },
  // By departure, since the past grows for ever and the future does not.
  in_house: {
    index: sql`bookings_by_departure`,
    holds: sql`${bookings.checkOut} > day.value AND ${bookings.checkIn} <= day.value`,
  },
};

/** `days` gives each hotel's own date, by its id. Without INDEXED BY, SQLite reads the whole group. */
function isInView(
  { groupId }: GroupDatabase,
  view: StayView,
  days: Readonly<Record<string, string>>,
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
