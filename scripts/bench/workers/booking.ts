import { env } from "cloudflare:workers";
import { GROUP } from "../sample.ts";
import "./delay.ts";

export const database = (env as { DB: D1Database }).DB;

/** One read by primary key, from the table that the governed server reads, with the front desk's fields. */
export async function readBooking(bookingId: string): Promise<Record<string, unknown>[]> {
  const query = database.prepare(
    `SELECT booking_id, property_id AS property, check_in, check_out, room_type, status,
            guest_name, guest_email, substr(phone, -4) AS phone_last4
     FROM bookings WHERE hotel_group_id = ? AND booking_id = ?`,
  );
  return (await query.bind(GROUP, bookingId).all()).results;
}
