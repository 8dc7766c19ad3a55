import type { BookingStatus } from "../bookings/index.ts";
import type { CreditLimit } from "../hotels/index.ts";

/** Granted, unreversed credits so far. */
export interface CreditsSoFar {
  /** On this booking, by anyone. */
  readonly onBookingMinor: number;
  /** By this person, at this hotel, on this business day. */
  readonly todayMinor: number;
  /** Refunds on this booking. They count against its total, and against nobody's limit. */
  readonly refundedMinor: number;
}

/** What has been given back on the booking, which never passes its total. */
export function givenBack(soFar: Pick<CreditsSoFar, "onBookingMinor" | "refundedMinor">): number {
  return soFar.onBookingMinor + soFar.refundedMinor;
}

/** The most that one more credit may be under this limit. */
export function headroom(limit: CreditLimit, soFar: CreditsSoFar): number {
  const left = Math.min(limit.perBookingMinor - soFar.onBookingMinor, limit.perDayMinor - soFar.todayMinor);
  return Math.max(0, left);
}

/** Why a credit of any size must be decided by a person in the console. */
export type CreditHold = "total_unknown" | "booking_not_live" | "suspect_text";

const NOT_LIVE: readonly BookingStatus[] = ["pending", "cancelled", "lapsed"];

export function holdOn(
  booking: { status: BookingStatus; totalMinor: number | null },
  hasSuspectText: boolean,
): CreditHold | null {
  if (hasSuspectText) return "suspect_text";
  if (NOT_LIVE.includes(booking.status)) return "booking_not_live";
  return booking.totalMinor === null ? "total_unknown" : null;
}
