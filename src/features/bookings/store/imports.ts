import { sql } from "drizzle-orm";
import type { Presence } from "../../../engine/importing/kind.ts";
import type { Dependent } from "../../../engine/importing/store/steps.ts";
import { bookings } from "../schema.ts";

export const BOOKING_PRESENCE: Presence = {
  id: "booking_id",
  date: "check_in",
  alike: ["guest_name", "check_in", "check_out"],
  // Many exports leave out what is called off.
  isExpected: sql`${bookings.status} NOT IN ('cancelled', 'no_show', 'lapsed')`,
  lastSeen: bookings.lastSeenAt,
};

export const STAFF_NOTES: Dependent = {
  reason: "staff have written a note on one of its bookings",
  on: ["added"],
  holds: () => sql`json_array_length(${bookings.staffNotes}) > 0`,
};
