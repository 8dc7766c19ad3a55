// The conditions of the desk's search. Each gives SQLite an index to seek, so none reads the whole table.
import { and, eq, gt, inArray, notInArray, type SQL, sql } from "drizzle-orm";
import { type BookingStatus, type StayView, searchWords } from "../domain/booking.ts";
import { type GroupDatabase, isAmong } from "./database.ts";
import { bookings, bookingTerms } from "./schema/hotels.ts";

/** The first and last term that a word of the query matches. */
type TermRange = readonly [first: string, last: string];

const LAST_CHARACTER = "\u{10FFFF}";
/** How far each word's matches are counted. The second round is for queries of common words only. */
const COUNTING_ROUNDS = [200, 10_000];

/** Bookings with this email or id, or with every one of these words in their name, room and reference. */
export async function matchesQuery(database: GroupDatabase, query: string): Promise<SQL | undefined> {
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

const CALLED_OFF: BookingStatus[] = ["cancelled", "lapsed"];

/** `days` gives each hotel's own date, by its id. */
export function isInView(view: StayView, days: Readonly<Record<string, string>>): SQL | undefined {
  const dates = [...new Set(Object.values(days))].sort();
  const itsDay = sql`(SELECT value FROM json_each(${JSON.stringify(days)}) WHERE key = ${bookings.propertyId})`;
  const conditions = {
    arrivals: [inArray(bookings.checkIn, dates), sql`+${bookings.checkIn} = ${itsDay}`],
    departures: [inArray(bookings.checkOut, dates), sql`+${bookings.checkOut} = ${itsDay}`],
    // Seeks by departure, since the past grows for ever and the future does not.
    in_house: [
      gt(bookings.checkOut, dates[0] ?? ""),
      sql`+${bookings.checkIn} <= ${itsDay} AND +${bookings.checkOut} > ${itsDay}`,
    ],
  };
  return and(
    isAmong(bookings.propertyId, Object.keys(days)),
    notInArray(bookings.status, view === "arrivals" ? CALLED_OFF : [...CALLED_OFF, "no_show"]),
    ...conditions[view],
  );
}
