import { toMinor } from "../../kernel/amounts.ts";
import { formatMinor } from "../../kernel/money.ts";
import { dollarMinorIn } from "./dollar-values.ts";
import type { PropertySummary } from "./summaries.ts";

/** Both are inclusive. */
export interface CreditLimit {
  readonly perBookingMinor: number;
  readonly perDayMinor: number;
}

export interface CreditLimits {
  readonly desk: CreditLimit;
  readonly manager: CreditLimit;
}

interface Scale {
  readonly currency: string;
  readonly dollarMinor: number | null;
}

/** A hotel's own limits, in its currency. null takes the default. */
export interface HotelLimits extends Scale {
  readonly deskBookingLimitMinor: number | null;
  readonly deskDailyLimitMinor: number | null;
  readonly managerBookingLimitMinor: number | null;
  readonly managerDailyLimitMinor: number | null;
}

// Defaults are in US dollars.
const DEFAULT_MANAGER_LIMIT = 500;
const DEFAULT_JOURNAL_CAP = 1000;
const DEFAULT_FEE_LIMIT = 100;

/** The operator's `deskLimit` is in the hotel's own currency. */
export function limitsAt(hotel: HotelLimits, deskLimit: number | undefined): CreditLimits {
  const minor = (dollars: number): number => likeValue(dollars, hotel);
  return {
    desk: {
      perBookingMinor:
        hotel.deskBookingLimitMinor ??
        (deskLimit === undefined ? minor(50) : toMinor(deskLimit, hotel.currency)),
      perDayMinor: hotel.deskDailyLimitMinor ?? minor(250),
    },
    manager: {
      perBookingMinor: hotel.managerBookingLimitMinor ?? minor(DEFAULT_MANAGER_LIMIT),
      perDayMinor: hotel.managerDailyLimitMinor ?? minor(2500),
    },
  };
}

/** Each limit, one that it should not be above, and what to say if it is. */
const ORDER_OF_LIMITS = [
  [
    "desk_booking_limit",
    "desk_daily_limit",
    "The front desk's limit per booking is above its limit per day, so it can never be reached.",
  ],
  [
    "manager_booking_limit",
    "manager_daily_limit",
    "A manager's limit per booking is above their limit per day, so it can never be reached.",
  ],
  [
    "desk_booking_limit",
    "manager_booking_limit",
    "The front desk may credit more on a booking than a manager.",
  ],
  ["desk_daily_limit", "manager_daily_limit", "The front desk may credit more in a day than a manager."],
] as const;

/** These are allowed, since a hotel may mean them, but are more often a slip. */
export function contradictionsIn(hotel: PropertySummary): string[] {
  const broken = ORDER_OF_LIMITS.filter(([lower, upper]) => Number(hotel[lower]) > Number(hotel[upper]));
  return broken.map(([, , warning]) => warning);
}

export function journalCapAt(hotel: Scale & { readonly journalCapMinor: number | null }): number {
  return hotel.journalCapMinor ?? likeValue(DEFAULT_JOURNAL_CAP, hotel);
}

export function feeLimitAt(hotel: Scale & { readonly feeLimitMinor: number | null }): number {
  return hotel.feeLimitMinor ?? likeValue(DEFAULT_FEE_LIMIT, hotel);
}

/** What a hotel starts with in this currency. A loyalty point is worth about a cent. */
export function startingValues(currency: string): { dollarMinor: number; pointValueMinor: number } {
  const dollarMinor = dollarMinorIn(currency);
  return { dollarMinor, pointValueMinor: Math.max(1, Math.floor(dollarMinor / 100)) };
}

/** For a currency whose defaults are not the figures that the manual gives. */
export function describeDefaults(currency: string): string | undefined {
  const hotel = { currency, ...startingValues(currency) };
  if (hotel.dollarMinor === toMinor(1, currency)) return undefined;
  const limit = formatMinor(likeValue(DEFAULT_MANAGER_LIMIT, hotel), currency);
  return `its default limits are sized for its currency, such as ${limit} a booking for a manager: check them under Hotels, or with "hotel-tools property list"`;
}

function likeValue(dollars: number, { currency, dollarMinor }: Scale): number {
  return dollars * (dollarMinor ?? toMinor(1, currency));
}
