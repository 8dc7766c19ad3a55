// The rules for refunding, cancelling and repricing. Each is checked when asked for, and again when decided.

import type { ToolContext } from "../../../engine/tools/define.ts";
import { businessDate } from "../../../kernel/dates.ts";
import { formatAmount, type Money, money } from "../../../kernel/money.ts";
import { conflict, invalid } from "../../../kernel/refusal.ts";
import type { Booking } from "../../bookings/index.ts";
import { Credits, type CreditsSoFar, givenBack } from "../../credits/index.ts";
import { Reservations, type Reserved, receivedOn } from "../store/reservations.ts";
import { hasDispute } from "./disputes.ts";

/** Where a booking's money stands. */
export interface Balance {
  readonly booking: Booking;
  /** undefined for a booking that came from the PMS. */
  readonly reserved: Reserved | undefined;
  readonly soFar: CreditsSoFar;
  /** Recorded payments. A promise to pay on arrival is not one. */
  readonly receivedMinor: number;
  /** Received, and not refunded. */
  readonly keptMinor: number;
  readonly isDisputed: boolean;
}

export async function balanceOf(booking: Booking, context: ToolContext): Promise<Balance> {
  const { scope, now } = context;
  const [reserved, soFar] = await Promise.all([
    new Reservations(scope).of(booking),
    new Credits(scope).soFar(booking, businessDate(now, booking.hotel)),
  ]);
  const receivedMinor = reserved === undefined ? 0 : receivedOn(reserved);
  const isDisputed = receivedMinor > 0 && (await hasDispute(booking, context));
  return {
    booking,
    reserved,
    soFar,
    receivedMinor,
    isDisputed,
    keptMinor: receivedMinor - soFar.refundedMinor,
  };
}

export function amountIn(amountMinor: number, { booking }: Balance): Money {
  return money(amountMinor, booking.hotel.currency);
}

/** The most that could still be refunded, were this the booking's total. */
export function refundableUnder(totalMinor: number | null, { keptMinor, soFar }: Balance): number {
  return Math.max(0, Math.min(keptMinor, (totalMinor ?? 0) - givenBack(soFar)));
}

export function checkRefund(amountMinor: number, balance: Balance, context: ToolContext): void {
  const { booking, reserved, receivedMinor, keptMinor } = balance;
  noteAmount(amountMinor, balance, context);
  if (reserved === undefined) {
    throw invalid`No money was received here for this booking: it is kept in the hotel's own system, where staff refund it.`;
  }
  if (receivedMinor === 0) {
    throw invalid`No money has been received for this booking, so there is nothing to refund. Paying on arrival is not yet received.`;
  }
  if (amountMinor > keptMinor) {
    throw invalid`A refund of ${amountIn(amountMinor, balance)} is above the money received and not yet refunded, ${amountIn(keptMinor, balance)}.`;
  }
  if (amountMinor > refundableUnder(booking.totalMinor, balance)) {
    throw invalid`A refund of ${amountIn(amountMinor, balance)} would take the booking's credits and refunds above its total. Ask for less.`;
  }
}

export async function checkCancellation(booking: Booking, context: ToolContext): Promise<void> {
  const { now } = context;
  const balance = booking.status === "cancelled" ? await balanceOf(booking, context) : undefined;
  if (balance && refundableUnder(booking.totalMinor, balance) > 0) {
    throw conflict`This booking is already cancelled. Nothing was changed. The hotel still has ${amountIn(balance.keptMinor, balance)} that was paid, and request_refund asks for it back.`;
  }
  requireNotCalledOff(booking);
  // By its dates too, since nobody checks out a booking that was made here.
  if (booking.status === "checked_out" || booking.checkOut < businessDate(now, booking.hotel)) {
    throw conflict`This stay is over, so it cannot be cancelled. To give money back, ask for a refund or a credit.`;
  }
}

export function checkNewTotal(totalMinor: number, balance: Balance, context: ToolContext): void {
  const { booking, soFar } = balance;
  noteAmount(totalMinor, balance, context);
  requireNotCalledOff(booking);
  if (totalMinor === booking.totalMinor) throw conflict`That is already the booking's total.`;
  if (totalMinor < givenBack(soFar)) {
    throw invalid`The total cannot go below the booking's credits and refunds, ${amountIn(givenBack(soFar), balance)}.`;
  }
}

function requireNotCalledOff({ status }: Booking): void {
  if (status === "cancelled" || status === "lapsed") {
    throw conflict`This booking is already ${status}. Nothing was changed.`;
  }
}

function noteAmount(amountMinor: number, { booking }: Balance, { note }: ToolContext): void {
  const { currency } = booking.hotel;
  note({ amount: formatAmount(money(amountMinor, currency)), currency });
}
