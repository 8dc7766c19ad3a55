import { toMinor } from "../../kernel/money.ts";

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

const DEFAULT_JOURNAL_CAP = 1000;

export function journalCapAt({
  journalCapMinor,
  currency,
}: {
  journalCapMinor: number | null;
  currency: string;
}): number {
  return journalCapMinor ?? toMinor(DEFAULT_JOURNAL_CAP, currency);
}
