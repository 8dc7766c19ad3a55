import { MINUTE_MS } from "../../../kernel/dates.ts";

export const JOURNEY_MODES = ["flight", "train"] as const;
export type JourneyMode = (typeof JOURNEY_MODES)[number];
export type ReservationKind = "stay" | JourneyMode;

export const PAYMENT_METHODS = ["on_arrival", "recorded", "link"] as const;
export type PaymentMethod = (typeof PAYMENT_METHODS)[number];

/** Who stands in a request or a payment that Stripe's word made. */
export const STRIPE = "Stripe";

export const HOLD_MS = 30 * MINUTE_MS;
/** Together these keep one guest from holding all that is for sale. */
export const MAX_GUEST_HOLDS = 3;
export const MAX_GUEST_PARTY = 9;

export interface Price {
  /** For all nights, or all travelers. */
  readonly priceMinor: number;
  readonly discountMinor: number;
  readonly pointsMinor: number;
  /** A total that a manager set, in place of all the above. */
  readonly overrideMinor: number | null;
}

export function totalOf({ priceMinor, discountMinor, pointsMinor, overrideMinor }: Price): number {
  return overrideMinor ?? priceMinor - discountMinor - pointsMinor;
}

/** The kind of the to-post item for a stay that the PMS does not have yet. */
export const NEW_BOOKING = "new_booking";

/** The kind of the request that sends back a payment which its booking could not take. */
export const PAYMENT_RETURN = "payment_return";
