// A query as SQL. Indexes give the few bookings that could match, and only those are compared word by word.
import { eq, type SQL, sql } from "drizzle-orm";
import type { GroupDatabase } from "../../../engine/store/database.ts";
import { isAmong } from "../../../engine/store/sql.ts";
import { plainWords } from "../../../kernel/words.ts";
import {
  bookings,
  bookingTerms,
  ID_NUMBER,
  PHONE_END,
  PHONE_END_DIGITS,
  REFERENCE_NUMBER,
  withoutMarks,
} from "../../bookings/schema.ts";
import { type Query, type QueryWord, readQuery } from "../rules/query.ts";

export interface Match {
  readonly where: SQL;
  readonly rank?: SQL;
}

const LAST_CHARACTER = "\u{10FFFF}";
/** How far each word's matches are counted. The second round is for queries of common words only. */
const COUNTING_ROUNDS = [200, 10_000];
/** A number is typed with or without its country code, so only its end is compared. */
const COMPARED_PHONE_DIGITS = 9;

const PLAIN_ID = sql.raw(`lower(${withoutMarks("bookings.booking_id")})`);
const PLAIN_REFERENCE = sql.raw(`lower(${withoutMarks("bookings.reference")})`);
const PLAIN_ROOM = sql.raw(`ltrim(lower(${withoutMarks("bookings.room")}), '0')`);
const PLAIN_PHONE = sql.raw(withoutMarks("bookings.phone"));
const WORD = {
  first: sql`word.value ->> 'word'`,
  last: sql`word.value ->> 'last'`,
  variant: sql`word.value ->> 'variant'`,
  token: sql`word.value ->> 'token'`,
};

export async function matchOf(database: GroupDatabase, typed: string): Promise<Match> {
  if (/^\S+@\S+$/.test(typed)) return { where: eq(bookings.guestEmail, typed.toLowerCase()) };
  const query = readQuery(typed);
  const { words, room, phone } = query;
  const whole = plainWords(typed).join("");
  const isNamed = sql`(${bookings.bookingId} = ${typed} OR ${whole} IN (${PLAIN_ID}, ${PLAIN_REFERENCE}))`;
  const hasPhone = phone === null ? sql`FALSE` : endsAlike(PLAIN_PHONE, phone);
  const isInRoom = room === null ? sql`TRUE` : sql`${PLAIN_ROOM} = ltrim(${room}, '0')`;
  return {
    where: sql`${bookings.bookingId} IN (${await candidatesFor(database, query)})
      AND (${isNamed} OR ${hasPhone} OR ${isInRoom} AND ${hasEvery(words, WORD.last)})`,
    rank: sql`(CASE WHEN ${isNamed} THEN 2 WHEN ${hasEvery(words, WORD.first)} THEN 1 ELSE 0 END)`,
  };
}

async function candidatesFor(database: GroupDatabase, { words, ids, numbers, phone }: Query): Promise<SQL> {
  const rarest = await rarestOf(database, words);
  const through = (index: string, condition: SQL): SQL =>
    sql`SELECT booking_id FROM bookings INDEXED BY ${sql.raw(index)} WHERE hotel_group_id = ${database.groupId} AND ${condition}`;
  const sources = [
    sql`SELECT value FROM json_each(${JSON.stringify(ids)})`,
    rarest && withTerm(database, rarest.word, lastTermOf(rarest)),
    rarest && withTerm(database, rarest.variant, rarest.variant),
    through("bookings_by_number", isAmong(ID_NUMBER, numbers)),
    through(
      "bookings_by_reference_number",
      sql`reference IS NOT NULL AND ${isAmong(REFERENCE_NUMBER, numbers)}`,
    ),
    phone === null
      ? undefined
      : through(
          "bookings_by_phone",
          sql`phone IS NOT NULL AND ${PHONE_END} = ${phone.slice(-PHONE_END_DIGITS)}`,
        ),
  ];
  // D1 takes at most five parts in one compound select.
  const [first, rest] = [sources.slice(0, 3), sources.slice(3)].map((some) =>
    sql.join(
      some.filter((source) => source !== undefined),
      sql` UNION ALL `,
    ),
  );
  return sql`SELECT * FROM (${first}) UNION ALL SELECT * FROM (${rest})`;
}

async function rarestOf(
  database: GroupDatabase,
  words: readonly QueryWord[],
): Promise<QueryWord | undefined> {
  if (words.length < 2) return words[0];
  for (const most of COUNTING_ROUNDS) {
    const rarest = await database.db.get<{ place: number; matches: number }>(sql`
      SELECT word.key AS place, (SELECT count(*) FROM (${withTerm(database, WORD.first, WORD.last)} LIMIT ${most})) AS matches
      FROM ${eachOf(words)} ORDER BY matches LIMIT 1`);
    if (rarest.matches < most) return words[rarest.place];
  }
  return words[0];
}

function withTerm({ groupId }: GroupDatabase, first: string | SQL, last: string | SQL): SQL {
  return sql`SELECT ${bookingTerms.bookingId} FROM ${bookingTerms} WHERE ${bookingTerms.groupId} = ${groupId} AND ${bookingTerms.term} BETWEEN ${first} AND ${last}`;
}

/** Each word is a term up to `last`, or is the id or the reference, or a half of the id. */
function hasEvery(words: readonly QueryWord[], last: SQL): SQL {
  const isTerm = sql`EXISTS (SELECT 1 FROM json_each(${bookings.searchTerms}) AS term
    WHERE term.value BETWEEN ${WORD.first} AND ${last} OR term.value = ${WORD.variant})`;
  const isOfId = sql`${WORD.token} IN (${PLAIN_ID}, ${PLAIN_REFERENCE}, ${ID_NUMBER}, ${REFERENCE_NUMBER}, rtrim(${PLAIN_ID}, '0123456789'))`;
  if (words.length === 0) return sql`FALSE`;
  return sql`NOT EXISTS (SELECT 1 FROM ${eachOf(words)} WHERE (${isTerm} OR ${isOfId}) IS NOT TRUE)`;
}

function endsAlike(stored: SQL, digits: string): SQL {
  const length = sql`min(${COMPARED_PHONE_DIGITS}, ${digits.length}, max(length(${stored}), ${PHONE_END_DIGITS}))`;
  return sql`substr(${stored}, -${length}) = substr(${digits}, -${length})`;
}

function eachOf(words: readonly QueryWord[]): SQL {
  return sql`json_each(${JSON.stringify(words.map((word) => ({ ...word, last: lastTermOf(word) })))}) AS word`;
}

function lastTermOf({ word, mayBeStart }: QueryWord): string {
  return mayBeStart ? word + LAST_CHARACTER : word;
}
