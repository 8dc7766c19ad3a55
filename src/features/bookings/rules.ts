import { addDays } from "../../kernel/dates.ts";
import { searchWords } from "../../kernel/words.ts";

export const BOOKING_STATUSES = [
  "pending",
  "confirmed",
  "in_house",
  "checked_out",
  "cancelled",
  "no_show",
  "lapsed",
] as const;
export type BookingStatus = (typeof BOOKING_STATUSES)[number];

export const STAY_VIEWS = ["arrivals", "in_house", "departures"] as const;
export type StayView = (typeof STAY_VIEWS)[number];

const MAX_SEARCH_TERMS = 24;

/** The words by which the desk can find a booking. */
export function searchTermsOf(booking: {
  guestName: string;
  room: string | null;
  reference: string | null;
}): string[] {
  const text = `${booking.room ?? ""} ${booking.reference ?? ""} ${booking.guestName}`;
  return searchWords(text).slice(0, MAX_SEARCH_TERMS);
}

/** A hold has lapsed from the moment its time is up, whether or not a job has written that down yet. */
export function bookingStatusAt(
  booking: { status: BookingStatus; holdExpiresAt: string | null },
  now: string,
): BookingStatus {
  const { status, holdExpiresAt } = booking;
  return status === "pending" && holdExpiresAt !== null && holdExpiresAt <= now ? "lapsed" : status;
}

/** A guest who was due to leave yesterday and is still checked in is still here. After that, our copy is more likely stale. */
export function hasOverstayed(
  { status, checkOut }: { status: BookingStatus; checkOut: string },
  today: string,
): boolean {
  return status === "in_house" && checkOut === addDays(today, -1);
}
