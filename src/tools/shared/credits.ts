// The rules for granting a credit, shared by every way of granting one.

import { type CreditHold, type CreditsSoFar, givenBack, holdOn } from "../../domain/credits.ts";
import { holdsInstruction } from "../../engine/guard/instructions.ts";
import type { Change } from "../../engine/store/database.ts";
import type { ToolContext } from "../../engine/tools/define.ts";
import { everyone, money, nullable, sentence, text, type ValuesOf } from "../../engine/tools/shapes.ts";
import type { Booking } from "../../features/bookings/store.ts";
import { type CreditLimit, limitsAt } from "../../features/hotels/limits.ts";
import type { Property } from "../../features/hotels/store/hotels.ts";
import { consoleLink } from "../../features/requests/filing.ts";
import { stateOf } from "../../features/requests/rules.ts";
import type { HotelRequest, RequestOutcome } from "../../features/requests/store/requests.ts";
import { findRequest } from "../../features/requests/tools/find-request.ts";
import { amountOf } from "../../features/requests/tools/request-view.ts";
import { businessDate } from "../../kernel/dates.ts";
import { canonicalJson, sha256 } from "../../kernel/hashing.ts";
import { formatAmount, formatMoney } from "../../kernel/money.ts";
import { invalid } from "../../kernel/refusal.ts";
import { type Sentence, say } from "../../kernel/sentence.ts";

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
  { store, caller, now, note }: ToolContext,
): Promise<CreditCheck> {
  const amount = amountOf(credit);
  note({ amount: formatAmount(amount), currency: amount.currency });
  const today = businessDate(now, booking.hotel);
  const soFar = await store.credits.soFar(booking, today);
  if (booking.totalMinor !== null && givenBack(soFar) + amount.amountMinor > booking.totalMinor) {
    throw invalid`A credit of ${formatMoney(amount)} would take the booking's credits and refunds above its total. Ask for less.`;
  }
  return {
    soFar,
    hold: creditHold(booking, requests),
    preconditions: (limit) => [
      store.bookings.unchanged(booking),
      ...store.credits.staysWithinTotal(booking, amount.amountMinor),
      ...(limit ? store.credits.staysWithinLimit(booking, today, amount.amountMinor, limit) : []),
    ],
    grant: (status) => ({ status, grantedBy: caller.personId, grantedAt: now, grantedOn: today }),
  };
}

export function creditHold(booking: Booking, requests: readonly HotelRequest[]): CreditHold | null {
  const suspect = suspectTextOn(booking, requests);
  return holdOn(booking, suspect !== null && suspect !== booking.clearedText);
}

/** The booking's texts that trip the guard, its travelers' and requests' included. */
export function suspectTexts(booking: Booking, requests: readonly HotelRequest[]): string[] {
  const { guestName, guestEmail, phone, roomType, room, reference, notes } = booking;
  const own = [guestName, guestEmail, phone, roomType, room, reference, notes, ...booking.travelerTexts];
  const texts = new Set([...own, ...requests.map(({ details }) => details)]);
  return [...texts].filter((value) => value !== null).filter(holdsInstruction);
}

/** A fingerprint of those texts, or null. Clearing it clears these texts only. */
export function suspectTextOn(booking: Booking, requests: readonly HotelRequest[]): string | null {
  const suspect = suspectTexts(booking, requests);
  return suspect.length === 0 ? null : sha256(canonicalJson(suspect.sort()));
}

/** What the caller's assistant may grant by itself. Where approvals are console-only, a manager's has the desk's limit. */
export function assistantLimit(hotel: Property, { caller, settings }: ToolContext): CreditLimit {
  const limits = limitsAt(hotel, settings.FRONT_DESK_CREDIT_LIMIT);
  return caller.role === "manager" && !hotel.consoleOnlyApprovals ? limits.manager : limits.desk;
}

export const creditFields = {
  request_id: everyone(text),
  status: everyone(
    text,
    "issued, approved or pending_manager_approval; later posted, rejected and the like.",
  ),
  state: everyone(text, "waiting, granted or closed."),
  amount: everyone(money),
  booking_id: everyone(nullable(text)),
  property: everyone(text),
  approval_url: everyone(nullable(sentence), "Where a manager decides, while it waits."),
  next_step: everyone(sentence),
};

export function creditValues(
  credit: HotelRequest,
  context: ToolContext,
  why?: Sentence,
): ValuesOf<typeof creditFields> {
  const state = stateOf(credit.status);
  const nextSteps = {
    waiting: say`${why ?? say`It is not granted yet.`} A manager must decide, so do not promise it to the guest.`,
    granted: say`Granted. It reaches the bill once staff post it in the PMS.`,
    closed: say`This credit is closed.`,
  };
  return {
    request_id: credit.requestId,
    status: credit.status,
    state,
    amount: amountOf(credit),
    booking_id: credit.bookingId,
    property: credit.propertyId,
    approval_url: state === "waiting" ? consoleLink(credit, context) : null,
    next_step: nextSteps[state],
  };
}

export async function replayCredit(
  requestId: string,
  context: ToolContext,
): Promise<ValuesOf<typeof creditFields>> {
  return creditValues(await findRequest(requestId, context), context);
}
