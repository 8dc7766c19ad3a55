import type { LinkFacts } from "../../engine/signed-links.ts";
import type { BookingRef } from "../../kernel/caller.ts";
import { DAY_MS, later } from "../../kernel/dates.ts";

export const RECEIPT = "receipt";
const RECEIPT_DAYS = 30;

/** What a link to a booking's confirmation says, and when it ends. It is the same all day, so a repeated call gives the same result. */
export function receiptLinkOf(
  { propertyId, bookingId }: BookingRef,
  now: string,
): [purpose: string, facts: LinkFacts, expiresAt: string] {
  return [RECEIPT, [propertyId, bookingId], later(now.slice(0, "YYYY-MM-DD".length), RECEIPT_DAYS * DAY_MS)];
}
