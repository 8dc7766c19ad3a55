// What live bookings hold, as subqueries on the `allotments` or `journeys` row of the query around them.
// Each starts from one item's reservations: CROSS JOIN keeps SQLite from starting at the bookings.
import { type SQL, sql } from "drizzle-orm";
import { isLive } from "../../bookings/index.ts";
import { bookings, travelers } from "../../bookings/schema.ts";
import { MAX_NIGHTS } from "../rules/offers.ts";
import { allotments, journeys, reservations } from "../schema.ts";

type Instant = string | SQL;

const soldItems = sql`${reservations} INDEXED BY reservations_by_item`;

function joined(table: typeof bookings | typeof travelers): SQL {
  return sql`CROSS JOIN ${table} ON ${table.groupId} = ${reservations.groupId}
    AND ${table.bookingId} = ${reservations.bookingId} AND ${table.propertyId} = ${reservations.propertyId}`;
}

export function roomsSold(at: Instant): SQL<number> {
  const covering = sql`${soldItems} ${joined(bookings)}
    WHERE ${reservations.groupId} = ${allotments.groupId} AND ${reservations.propertyId} = ${allotments.propertyId}
      AND ${reservations.item} = ${allotments.roomType} AND ${reservations.kind} = 'stay'
      AND ${reservations.endsOn} > ${allotments.date}
      AND ${reservations.endsOn} <= date(${allotments.date}, ${`+${MAX_NIGHTS} days`})
      AND ${bookings.checkIn} <= ${allotments.date} AND ${isLive(at)}`;
  return sql`(SELECT count(*) FROM ${covering})`;
}

/** A JSON array with an entry for each traveler: their seat, or null if they chose none. */
export function seatsTaken(at: Instant): SQL<string> {
  const seats = sql`json_group_array(${travelers.seat})`;
  const aboard = sql`${soldItems} ${joined(bookings)} ${joined(travelers)}
    WHERE ${reservations.groupId} = ${journeys.groupId} AND ${reservations.propertyId} = ${journeys.propertyId}
      AND ${reservations.item} = ${journeys.journeyId} AND ${reservations.kind} <> 'stay' AND ${isLive(at)}`;
  return sql`(SELECT ${seats} FROM ${aboard})`;
}

/** Joins `reservations` and `bookings`. */
export const isReservationsBooking: SQL = sql`${reservations.groupId} = ${bookings.groupId}
  AND ${reservations.bookingId} = ${bookings.bookingId} AND ${reservations.propertyId} = ${bookings.propertyId}`;

/** The `bookings` row was made here, and its reservation meets the condition. */
export function hasReservation(condition: SQL = sql`true`): SQL {
  return sql`EXISTS (SELECT 1 FROM ${reservations} WHERE ${isReservationsBooking} AND ${condition})`;
}
