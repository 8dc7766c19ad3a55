import { env } from "cloudflare:workers";
import { hasLapsed } from "./sales.ts";
import { PEOPLE } from "./script.ts";

/** A group's requests as D1 holds them, in the model's terms. */
export async function storedRequests(group) {
  const emailOf = (column) =>
    `(SELECT email FROM people p WHERE p.hotel_group_id = r.hotel_group_id AND p.person_id = r.${column})`;
  const query = `SELECT request_id AS id, booking_id AS bookingId, property_id AS property, kind, details, status,
      amount_minor / 100.0 AS amount, asked_at, granted_on AS grantedOn, ${emailOf("asked_by")} AS askedBy,
      ${emailOf("granted_by")} AS grantedBy, ${emailOf("closed_by")} AS closedBy,
      ${emailOf("agreed_by")} AS agreedBy, asked_role AS askedRole, reference, follows, posting, posting_failure AS postingFailure
    FROM requests r WHERE hotel_group_id = ?`;
  const { results } = await env.DB.prepare(query).bind(group.id).all();
  return results.map((row) => ({
    ...row,
    askedAt: Date.parse(row.asked_at),
    granterRole: PEOPLE.find(({ email }) => email === row.grantedBy)?.role,
  }));
}

/** The bookings made here, likewise. */
export async function storedSales(group) {
  const query = `SELECT booking_id AS id, check_in AS night, guest_email AS email, status, created_at, points,
      coupon_code AS coupon, total_minor AS totalCents, override_minor AS overrideCents,
      (SELECT coalesce(sum(amount_minor), 0) FROM payments p
        WHERE p.hotel_group_id = r.hotel_group_id AND p.booking_id = r.booking_id) AS paidCents
    FROM reservations r JOIN bookings USING (hotel_group_id, booking_id, property_id) WHERE hotel_group_id = ?`;
  const { results } = await env.DB.prepare(query).bind(group.id).all();
  return results.map((row) => {
    const sale = { ...row, heldAt: Date.parse(row.created_at) };
    return hasLapsed(sale, group.model.now) ? { ...sale, status: "lapsed" } : sale;
  });
}
