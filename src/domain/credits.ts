import { toMinor } from "../kernel/money.ts";
import type { BookingStatus } from "./booking.ts";

/** Both are inclusive. */
export interface CreditLimit {
  readonly perBookingMinor: number;
  readonly perDayMinor: number;
}

export interface CreditLimits {
  readonly desk: CreditLimit;
  readonly manager: CreditLimit;
}

/** A hotel's own limits, in its currency. null takes the default. */
export interface HotelLimits {
  readonly currency: string;
  readonly deskBookingLimitMinor: number | null;
  readonly deskDailyLimitMinor: number | null;
  readonly managerBookingLimitMinor: number | null;
  readonly managerDailyLimitMinor: number | null;
}

export function limitsAt(hotel: HotelLimits, defaultDeskLimit: number): CreditLimits {
  const minor = (amount: number): number => toMinor(amount, hotel.currency);
  return {
    desk: {
      perBookingMinor: hotel.deskBookingLimitMinor ?? minor(defaultDeskLimit),
      perDayMinor: hotel.deskDailyLimitMinor ?? minor(250),
    },
    manager: {
      perBookingMinor: hotel.managerBookingLimitMinor ?? minor(500),
      perDayMinor: hotel.managerDailyLimitMinor ?? minor(2500),
    },
  };
}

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
