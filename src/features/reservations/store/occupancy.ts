// How full a hotel is by all of its bookings, as a subquery on the `properties` row of the query around it.
import { type SQL, sql } from "drizzle-orm";
import { addDays, daysBetween } from "../../../kernel/dates.ts";
import { EFFECTIVE_STATUS, isLive } from "../../bookings/index.ts";
import { bookings, IS_LONG_STAY, SHORT_STAY_NIGHTS } from "../../bookings/schema.ts";
import { properties } from "../../hotels/schema.ts";
import type { StayDates } from "../rules/offers.ts";
import { reservations } from "../schema.ts";
import { hasReservation } from "./sales.ts";

/** On the fullest of the nights, and below zero when it is overbooked. NULL where its rooms are not known. */
export function roomsUnbooked({ checkIn, checkOut }: StayDates, at: string | SQL): SQL<number | null> {
  const nights = Array.from({ length: daysBetween(checkIn, checkOut) }, (_, days) => addDays(checkIn, days));
  const night = sql`json_each.value`;
  const takesRoom = sql`${bookings.groupId} = ${properties.groupId} AND ${bookings.propertyId} = ${properties.propertyId}
    AND ${bookings.checkIn} <= ${night} AND ${isLive(at)}
    AND ${EFFECTIVE_STATUS} NOT IN ('cancelled', 'no_show', 'checked_out')
    AND NOT ${hasReservation(sql`${reservations.kind} <> 'stay'`)}`;
  // Only a long stay can cover the night and end after this.
  const horizon = sql`date(${night}, ${`+${SHORT_STAY_NIGHTS} days`})`;
  const endingSoon = sql`SELECT count(*) FROM ${bookings} INDEXED BY bookings_by_departure
    WHERE ${takesRoom} AND check_out > ${night} AND check_out <= ${horizon}`;
  const endingLater = sql`SELECT count(*) FROM ${bookings} INDEXED BY bookings_long_stays
    WHERE ${takesRoom} AND check_out > ${horizon} AND ${IS_LONG_STAY}`;
  // D1 allows expressions 100 deep, and a subquery in FROM adds nothing to the depth of those around it.
  const eachNight = sql`SELECT (${endingSoon}) + (${endingLater}) AS booked FROM json_each(${JSON.stringify(nights)})`;
  return sql`(${properties.rooms} - (SELECT max(booked) FROM (${eachNight})))`;
}
