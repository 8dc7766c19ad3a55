import { stripeAmount } from "../../connectors/stripe/amounts.ts";
import type { Session } from "../../connectors/stripe/index.ts";
import type { LinkFacts } from "../../engine/signed-links.ts";
import { toMinor } from "../../kernel/amounts.ts";
import type { BookingRef } from "../../kernel/caller.ts";
import { DAY_MS, later, MINUTE_MS } from "../../kernel/dates.ts";
import { type Money, money } from "../../kernel/money.ts";
import { conflict, invalid } from "../../kernel/refusal.ts";
import type { Booking } from "../bookings/index.ts";
import { type Reserved, receivedOn, totalOf } from "../reservations/index.ts";
import type { Checkout } from "./store/checkouts.ts";

export type Bill = Reserved & { readonly booking: Booking };

export function dueOn(bill: Bill): Money {
  return money(Math.max(totalOf(bill.reservation) - receivedOn(bill), 0), bill.booking.hotel.currency);
}

export function requirePayable(bill: Bill, amount: number | undefined): void {
  const { status } = bill.booking;
  const due = dueOn(bill);
  if (status === "lapsed")
    throw conflict`This booking's hold has lapsed, so it cannot be paid. Search and book again.`;
  if (status !== "pending" && status !== "confirmed")
    throw conflict`This booking is ${status}, so it cannot be paid.`;
  if (status === "confirmed" && due.amountMinor === 0)
    throw conflict`This booking is already confirmed, and nothing is due.`;
  if (amount !== undefined && toMinor(amount, due.currency) !== due.amountMinor) {
    throw invalid`The amount must equal what is due, ${due}. Nothing was changed.`;
  }
}

/** Stripe wants at least 30 minutes, counted from when it makes the session. */
export const CHECKOUT_MS = 35 * MINUTE_MS;

export const PAY = "pay";

/** The amount is in the link, so that a changed price ends it. */
export function payLinkOf(
  { propertyId, bookingId }: BookingRef,
  amountMinor: number,
  from: string,
): [purpose: string, facts: LinkFacts, expiresAt: string] {
  return [PAY, [propertyId, bookingId, amountMinor], later(from, DAY_MS)];
}

/** Whether the booking is waiting for exactly this much. */
export function isAwaited(amountMinor: number, bill: Bill): boolean {
  return (
    ["pending", "confirmed", "in_house"].includes(bill.booking.status) &&
    dueOn(bill).amountMinor === amountMinor
  );
}

/** Whether Stripe's session is the one that we asked for. */
export function isAsAsked(
  session: Session,
  checkout: Checkout,
  { currency, isLive }: { currency: string; isLive: boolean },
): boolean {
  return (
    session.id === (checkout.sessionId ?? session.id) &&
    session.currency === currency &&
    session.isLive === isLive &&
    session.amount === stripeAmount(money(checkout.amountMinor, currency))
  );
}

export function isChargeable(amount: Money): boolean {
  return stripeAmount(amount) !== undefined;
}
