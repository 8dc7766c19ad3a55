// Gathers the facts of a credit, and turns the decision on it into changes.

import type { ToolContext } from "../../engine/tools/define.ts";
import { businessDate } from "../../kernel/dates.ts";
import { formatAmount } from "../../kernel/money.ts";
import { invalid } from "../../kernel/refusal.ts";
import type { Sentence } from "../../kernel/sentence.ts";
import { Staff } from "../access/index.ts";
import { type Booking, Bookings } from "../bookings/index.ts";
import { limitsAt, type Property } from "../hotels/index.ts";
import {
  type Approval,
  amountOf,
  approvedBy,
  bookingOf,
  type HotelRequest,
  Requests,
} from "../requests/index.ts";
import { type CreditAct, type CreditCase, type CreditHold, decideCredit, holdOn } from "./rules.ts";
import { Credits } from "./store.ts";
import { suspectTextOn } from "./suspect-text.ts";

export interface CreditPlan {
  readonly facts: CreditCase;
  /** Why this act moves nothing on, or else what becomes of the request, and what must hold for that in the commit. */
  readonly result: Sentence | Approval;
}

/** Refuses a credit that would take the booking above its total. `requests` is the booking's, this one included. */
export async function planCredit(
  credit: HotelRequest,
  act: CreditAct,
  { booking, requests }: { booking: Booking; requests: readonly HotelRequest[] },
  context: ToolContext,
): Promise<CreditPlan> {
  const { scope, caller, now, note } = context;
  const amount = amountOf(credit);
  const { amountMinor } = amount;
  note({ amount: formatAmount(amount), currency: amount.currency });

  const today = businessDate(now, booking.hotel);
  const credits = new Credits(scope);
  const [soFar, agreedBy] = await Promise.all([credits.soFar(booking, today), firstClickOn(credit, context)]);
  const { totalMinor, hotel } = booking;
  const facts = {
    amountMinor,
    totalMinor,
    soFar,
    agreedBy,
    askedBy: credit.askedBy,
    askedRole: credit.askedRole,
    hold: creditHold(booking, requests),
    ...creditRulesAt(hotel, context),
  };

  const decision = decideCredit(facts, act, caller);
  if (decision.outcome === "above_total") {
    throw invalid`A credit of ${amount} would take the booking's credits and refunds above its total. Ask for less.`;
  }
  if (decision.outcome === "wait") return { facts, result: decision.why };

  const changes = [new Bookings(scope).unchanged(booking), ...credits.staysWithinTotal(booking, amountMinor)];
  if (act === "click") changes.push(...credits.unchanged(booking, soFar));
  if (decision.outcome === "agree")
    return { facts, result: { outcome: { agreedBy: caller.personId, agreedAt: now }, changes } };
  if (decision.limit) changes.push(...credits.staysWithinLimit(booking, today, amountMinor, decision.limit));
  return {
    facts,
    result: { outcome: { ...approvedBy(hotel, context), status: decision.status, agreedBy }, changes },
  };
}

/** For a credit that has been filed. */
export async function planFiledCredit(
  credit: HotelRequest,
  act: CreditAct,
  context: ToolContext,
): Promise<CreditPlan & { booking: Booking }> {
  const booking = await bookingOf(credit, context);
  const requests = await new Requests(context).onBooking(booking);
  return { ...(await planCredit(credit, act, { booking, requests }, context)), booking };
}

export function creditRulesAt(
  hotel: Property,
  { settings }: ToolContext,
): Pick<CreditCase, "limits" | "isConsoleOnly"> {
  return {
    limits: limitsAt(hotel, settings.FRONT_DESK_CREDIT_LIMIT),
    isConsoleOnly: hotel.consoleOnlyApprovals,
  };
}

export function creditHold(booking: Booking, requests: readonly HotelRequest[]): CreditHold | null {
  const suspect = suspectTextOn(booking, requests);
  return holdOn(booking, suspect !== null && suspect.fingerprint !== booking.clearedText);
}

/** An agreement lapses with its manager's role. */
async function firstClickOn(
  { agreedBy, agreedAt, askedBy, propertyId }: HotelRequest,
  { scope }: ToolContext,
): Promise<string | null> {
  if (agreedBy === null || (agreedBy === askedBy && agreedAt === null)) return null;
  return (await new Staff(scope).managesHotel(agreedBy, propertyId)) ? agreedBy : null;
}
