import { and, eq, gt, inArray, isNotNull, lte, ne, type SQL, sql } from "drizzle-orm";
import type { GroupDatabase } from "../../../engine/store/database.ts";
import { addDays } from "../../../kernel/dates.ts";
import { EFFECTIVE_STATUS, EFFECTIVE_TOTAL } from "../../bookings/index.ts";
import { bookings, IS_LONG_STAY, SHORT_STAY_NIGHTS } from "../../bookings/schema.ts";
import type { Property } from "../../hotels/index.ts";
import { hasReservation } from "../../reservations/index.ts";
import { reservations } from "../../reservations/schema.ts";
import type { RoomStay } from "../rules/room-stays.ts";
import type { BookedRooms, SoldStays } from "../rules/trading.ts";

type Days = NonNullable<BookedRooms["known"]>;

const IS_STAY = sql`NOT ${hasReservation(ne(reservations.kind, "stay"))}`;
const IS_SOLD = and(inArray(EFFECTIVE_STATUS, ["confirmed", "in_house", "checked_out"]), IS_STAY);

/** What a hotel's bookings say of these nights. It holds nothing about a guest. */
export async function bookedRooms(
  database: GroupDatabase,
  hotel: Property,
  days: Days,
): Promise<BookedRooms> {
  const atHotel = isAtHotel(database, hotel);
  const [known, stays] = await Promise.all([
    knownDays(database, atHotel),
    soldStays(database, atHotel, days),
  ]);
  return { known, stays };
}

async function knownDays({ db }: GroupDatabase, atHotel: SQL | undefined): Promise<Days | null> {
  const { first, last } = await db.get<{ first: string | null; last: string | null }>(sql`SELECT
    (SELECT ${bookings.checkIn} FROM ${bookings} INDEXED BY bookings_by_arrival
      WHERE ${atHotel} AND ${IS_STAY} ORDER BY ${bookings.checkIn} LIMIT 1) AS first,
    (SELECT ${bookings.checkOut} FROM ${bookings} INDEXED BY bookings_by_departure
      WHERE ${atHotel} AND ${IS_STAY} ORDER BY ${bookings.checkOut} DESC LIMIT 1) AS last`);
  return first === null || last === null ? null : { from: first, to: last };
}

function soldStays({ db }: GroupDatabase, atHotel: SQL | undefined, days: Days): Promise<SoldStays[]> {
  const columns = sql`${bookings.rateMinor} AS rateMinor, ${EFFECTIVE_TOTAL} AS totalMinor`;
  return db.all<SoldStays>(sql`
    SELECT *, count(*) AS rooms FROM (${selectSoldStays(columns, atHotel, days)})
    GROUP BY checkIn, checkOut, rateMinor, totalMinor`);
}

/** The stays with a room that arrive, stay or leave on a date. */
export function roomStays(database: GroupDatabase, hotel: Property, date: string): Promise<RoomStay[]> {
  const columns = sql`${bookings.bookingId} AS bookingId, ${bookings.room} AS room, ${bookings.status} AS status`;
  const hasRoom = and(isAtHotel(database, hotel), isNotNull(bookings.room));
  return database.db.all<RoomStay>(selectSoldStays(columns, hasRoom, { from: addDays(date, -1), to: date }));
}

/** A stay that has begun and does not end soon after is a long one, so two short seeks find them all. */
function selectSoldStays(columns: SQL, condition: SQL | undefined, { from, to }: Days): SQL {
  const soonAfter = addDays(to, SHORT_STAY_NIGHTS);
  const through = (index: SQL, departs: SQL | undefined): SQL => sql`
    SELECT ${bookings.checkIn} AS checkIn, ${bookings.checkOut} AS checkOut, ${columns}
    FROM ${bookings} INDEXED BY ${index} WHERE ${and(condition, departs, lte(bookings.checkIn, to), IS_SOLD)}`;
  const leaveSoon = and(gt(bookings.checkOut, from), lte(bookings.checkOut, soonAfter));
  const leaveLater = and(gt(bookings.checkOut, soonAfter), IS_LONG_STAY);
  return sql`${through(sql`bookings_by_departure`, leaveSoon)} UNION ALL ${through(sql`bookings_long_stays`, leaveLater)}`;
}

function isAtHotel({ groupId }: GroupDatabase, { propertyId }: Property): SQL | undefined {
  return and(eq(bookings.groupId, groupId), eq(bookings.propertyId, propertyId));
}
