import { type SQL, sql } from "drizzle-orm";
import { auditLog } from "../engine/audit/schema.ts";
import { bookings } from "./schema/hotels.ts";
import { reservations } from "./schema/reservations.ts";

/**
 * For preconditions: the time of the batch's own records, which are inserted first. A payment and the sale
 * of the same room are then judged by one clock, however long ago each was planned.
 */
export function commitTime(groupId: string): SQL {
  return sql`(SELECT ${auditLog.at} FROM ${auditLog} WHERE ${auditLog.hotel_group_id} = ${groupId}
    ORDER BY ${auditLog.seq} DESC LIMIT 1)`;
}

/** The `bookings` row still holds its room or seats, coupon and points. Agrees with `bookingStatusAt`. */
export function isLive(at: string | SQL): SQL {
  return sql`(${bookings.status} NOT IN ('cancelled', 'lapsed')
    AND (${bookings.status} = 'pending' AND ${bookings.holdExpiresAt} <= ${at}) IS NOT TRUE)`;
}

/** Joins `reservations` and `bookings`. */
export const isReservationsBooking: SQL = sql`${reservations.groupId} = ${bookings.groupId}
  AND ${reservations.bookingId} = ${bookings.bookingId} AND ${reservations.propertyId} = ${bookings.propertyId}`;

/** The `bookings` row was made here, and its reservation meets the condition. */
export function hasReservation(condition: SQL = sql`true`): SQL {
  return sql`EXISTS (SELECT 1 FROM ${reservations} WHERE ${isReservationsBooking} AND ${condition})`;
}
