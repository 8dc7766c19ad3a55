// What the searches for stays and journeys have in common.
import { z } from "zod";
import { opaque, pageFields } from "../../../engine/tools/paging.ts";
import { everyone, list, nullable, sentence, text, type ValuesOf } from "../../../engine/tools/shapes.ts";
import { invalid } from "../../../kernel/refusal.ts";
import type { Property } from "../../hotels/index.ts";
import { howToPay, paymentMethodsOf } from "../rules/offer-payment.ts";
import { isPast } from "../rules/offers.ts";
import type { ReservationKind } from "../rules/reservations.ts";

const MAX_SUGGESTED = 20;

export const offerIdField = everyone(opaque, "For create_booking.");

/** How an offer is paid, and how to reach the hotel that sells it. */
export const sellerFields = {
  payment_methods: everyone(list(text), "As pay_booking names them. Only staff can use recorded."),
  how_to_pay: everyone(sentence),
  booking_url: everyone(nullable(text), "The hotel's own booking site."),
  phone: everyone(nullable(text), "The hotel's."),
};

export function sellerValues(
  kind: ReservationKind,
  hotel: Property,
  priceMinor: number,
): ValuesOf<typeof sellerFields> {
  return {
    payment_methods: paymentMethodsOf(kind, hotel, priceMinor),
    how_to_pay: howToPay(kind, hotel, priceMinor),
    booking_url: hotel.bookingUrl,
    phone: hotel.phone,
  };
}

export const searchFields = {
  hint: everyone(nullable(sentence), "What to try when there are no offers."),
  as_of: everyone(nullable(text)),
  ...pageFields,
};

export function placeArgument(description: string): z.ZodString {
  return z.string().trim().min(1).max(200).describe(description);
}

/** A date can be over at one hotel and not yet at another. It is refused only when it is over at all of them. */
export function stillSelling(hotels: readonly Property[], date: string, now: string): Property[] {
  const selling = hotels.filter((hotel) => !isPast(date, hotel, now));
  if (hotels.length > 0 && selling.length === 0)
    throw invalid`${date} has passed. Choose today or a later day.`;
  return selling;
}

export function suggestions(names: readonly string[]): string {
  const distinct = [...new Set(names)].sort();
  return distinct.slice(0, MAX_SUGGESTED).join(", ") + (distinct.length > MAX_SUGGESTED ? ", …" : "");
}
