import type { LinkFacts } from "../../engine/signed-links.ts";
import type { BookingRef } from "../../kernel/caller.ts";
import { DAY_MS, later } from "../../kernel/dates.ts";

export const RECEIPT = "receipt";
const RECEIPT_DAYS = 30;

/** What a link to a booking's confirmation says, and when it ends. */
export function receiptLinkOf(
  { propertyId, bookingId }: BookingRef,
  now: string,
): [purpose: string, facts: LinkFacts, expiresAt: string] {
  return [RECEIPT, [propertyId, bookingId], later(now, RECEIPT_DAYS * DAY_MS)];
}
