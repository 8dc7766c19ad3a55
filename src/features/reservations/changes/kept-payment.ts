// The PMS knows nothing of money that was paid here, so a cancellation there refunds none of it.
import { formatMoneyForPeople, money } from "../../../kernel/money.ts";
import type { Booking } from "../../bookings/index.ts";
import { type HotelRequest, MONEY_RULES, type RequestKind } from "../../requests/index.ts";
import { itemOn } from "../confirm.ts";
import { stayFacts } from "./stay-facts.ts";

export const keptPaymentKind: RequestKind = {
  kind: "kept_payment",
  name: "Payment on a cancelled stay",
  ...MONEY_RULES,
  post: ["manager"],
  isUrgent: true,
  toPost: {
    status: "For a manager to decide",
    instruction:
      "A manager decides by the terms whether the hotel keeps it. To give it back, have a refund asked for with request_refund. Then record the decision.",
    referenceLabel: "What was decided",
    button: "Mark decided",
    done: "Decided",
  },
  details: stayFacts,
};

/** For a stay that the PMS is about to cancel. None if it was cancelled here, since a manager saw the money then. */
export function keptPaymentItems(booking: Booking, keptMinor: number, now: string): HotelRequest[] {
  if (keptMinor <= 0 || booking.status === "cancelled") return [];
  const kept = formatMoneyForPeople(money(keptMinor, booking.hotel.currency));
  const details = `${booking.bookingId} was cancelled in the PMS, and the hotel still has ${kept} that was paid here.`;
  return [itemOn(booking, keptPaymentKind.kind, details, now)];
}
