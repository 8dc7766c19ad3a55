// The rules for granting a credit, shared by every way of granting one.

import type { Change } from "../../engine/store/database.ts";
import type { ToolContext } from "../../engine/tools/define.ts";
import { businessDate } from "../../kernel/dates.ts";
import { formatAmount, formatMoney } from "../../kernel/money.ts";
import { invalid } from "../../kernel/refusal.ts";
import { type Sentence, say } from "../../kernel/sentence.ts";
import { type Booking, Bookings } from "../bookings/index.ts";
import { type CreditLimit, limitsAt, type Property } from "../hotels/index.ts";
import { amountOf, type HotelRequest, type RequestOutcome } from "../requests/index.ts";
import { type CreditHold, type CreditsSoFar, givenBack, holdOn } from "./rules.ts";
import { Credits } from "./store.ts";
import { suspectTextOn } from "./suspect-text.ts";

export const HOLD_REASONS: Readonly<Record<CreditHold, Sentence>> = {
  total_unknown: say`The booking's total is unknown.`,
  booking_not_live: say`The booking is unpaid, cancelled or lapsed.`,
  suspect_text: say`Text on the booking looks like an instruction to an assistant, and no manager has cleared it.`,
};

/** Where a credit stands against its booking and the caller's day. */
export interface CreditCheck {
  readonly soFar: CreditsSoFar;
  readonly hold: CreditHold | null;
  /** The changes that let the commit through only while the credit fits the total, and the limit if given. */
  preconditions(limit?: CreditLimit): Change[];
  grant(status: "issued" | "approved"): RequestOutcome;
}

/** Refuses a credit that would take the booking above its total. `requests` is the booking's, this one included. */
export async function checkCredit(
  credit: HotelRequest,
  booking: Booking,
  requests: readonly HotelRequest[],
  { scope, caller, now, note }: ToolContext,
): Promise<CreditCheck> {
  const amount = amountOf(credit);
  note({ amount: formatAmount(amount), currency: amount.currency });
  const today = businessDate(now, booking.hotel);
  const soFar = await new Credits(scope).soFar(booking, today);
  if (booking.totalMinor !== null && givenBack(soFar) + amount.amountMinor > booking.totalMinor) {
    throw invalid`A credit of ${formatMoney(amount)} would take the booking's credits and refunds above its total. Ask for less.`;
  }
  return {
    soFar,
    hold: creditHold(booking, requests),
    preconditions: (limit) => [
      new Bookings(scope).unchanged(booking),
      ...new Credits(scope).staysWithinTotal(booking, amount.amountMinor),
      ...(limit ? new Credits(scope).staysWithinLimit(booking, today, amount.amountMinor, limit) : []),
    ],
    grant: (status) => ({ status, grantedBy: caller.personId, grantedAt: now, grantedOn: today }),
  };
}

export function creditHold(booking: Booking, requests: readonly HotelRequest[]): CreditHold | null {
  const suspect = suspectTextOn(booking, requests);
  return holdOn(booking, suspect !== null && suspect !== booking.clearedText);
}

/** What the caller's assistant may grant by itself. Where approvals are console-only, a manager's has the desk's limit. */
export function assistantLimit(hotel: Property, { caller, settings }: ToolContext): CreditLimit {
  const limits = limitsAt(hotel, settings.FRONT_DESK_CREDIT_LIMIT);
  return caller.role === "manager" && !hotel.consoleOnlyApprovals ? limits.manager : limits.desk;
}
