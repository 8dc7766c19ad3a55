import { type SQL, sql } from "drizzle-orm";
import { bookings } from "../features/bookings/schema.ts";
import { reservations } from "./schema/reservations.ts";

/** Joins `reservations` and `bookings`. */
export const isReservationsBooking: SQL = sql`${reservations.groupId} = ${bookings.groupId}
  AND ${reservations.bookingId} = ${bookings.bookingId} AND ${reservations.propertyId} = ${bookings.propertyId}`;

/** The `bookings` row was made here, and its reservation meets the condition. */
export function hasReservation(condition: SQL = sql`true`): SQL {
  return sql`EXISTS (SELECT 1 FROM ${reservations} WHERE ${isReservationsBooking} AND ${condition})`;
}
