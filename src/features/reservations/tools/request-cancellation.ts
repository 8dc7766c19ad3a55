import { freeText } from "../../../engine/tools/arguments.ts";
import { defineWrite, type ToolContext } from "../../../engine/tools/define.ts";
import { everyone, flag, nullable, sentence, text, type ValuesOf } from "../../../engine/tools/shapes.ts";
import { conflict } from "../../../kernel/refusal.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import { type Booking, Bookings, bookingArguments, findBooking } from "../../bookings/index.ts";
import {
  bookingOf,
  draftRequest,
  fileRequest,
  findRequest,
  type HotelRequest,
  isTakenBack,
  type Move,
  Requests,
  waitsUntil,
} from "../../requests/index.ts";
import { amountIn, type Balance, balanceOf, checkCancellation, refundableUnder } from "../changes/balance.ts";
import { cancelMadeHere } from "../changes/cancellation.ts";
import { changeFields, changeValues } from "../changes/filing.ts";
import { dayAsked } from "../changes/settlement.ts";
import { costOn, describeTerms, isRefundableOn, NO_TERMS } from "../rules/terms.ts";
import { Reservations, type Reserved, receivedOn } from "../store/reservations.ts";

const { amount: _amount, ...standing } = changeFields;
const output = {
  ...standing,
  terms: everyone(sentence, "As of the day it was asked. Tell the person."),
  refundable: everyone(nullable(flag), "null where the hotel stated no terms."),
  free_until: everyone(nullable(text)),
  money_back: everyone(nullable(sentence), "While it waits. Tell the person."),
};

export const requestCancellation = defineWrite({
  name: "request_cancellation",
  title: "Ask to cancel a booking",
  description:
    "Asks the hotel to cancel a booking, under today's terms. It stands until a manager approves, so do not promise it. Your own unpaid hold is released at once.",
  toolset: "reservations",
  permission: "cancellations:request",
  tier: 3,
  refusals: ["not_found", "conflict"],
  input: { ...bookingArguments, reason: freeText("Why it is cancelled.") },
  output,
  example: { booking_id: "BK-7001", reason: "We can no longer travel." },

  async plan({ reason, ...named }, context) {
    const booking = await findBooking(named, context);
    await checkCancellation(booking, context);
    const requests = new Requests(context);
    const [balance, earlier] = await Promise.all([balanceOf(booking, context), requests.onBooking(booking)]);
    const ask = {
      kind: "cancellation",
      details: reason,
      amountMinor: null,
      status: "pending_approval",
    } as const;
    const draft = draftRequest(booking, ask, earlier, context);
    const { request, changes } = isOwnUnpaidHold(booking, balance.reserved, context)
      ? release(draft, booking, context)
      : await leaveToManager(draft, booking, context);
    return {
      ref: request.requestId,
      output: valuesOf(request, balance, context),
      changes: [...changes, ...fileRequest(request, booking, earlier, context)],
    };
  },

  isOver: isTakenBack,
  async replay(requestId, context) {
    const request = await findRequest(requestId, context);
    const booking = await bookingOf(request, context);
    return valuesOf(request, await balanceOf(booking, context), context);
  },
});

/** A guest finds only their own bookings. Staff own the holds that they made. */
function isOwnUnpaidHold(booking: Booking, reserved: Reserved | undefined, { caller }: ToolContext): boolean {
  if (reserved === undefined || booking.status !== "pending" || receivedOn(reserved) > 0) return false;
  // The PMS may call a stay pending too, and staff must then cancel it there.
  if (reserved.reservation.pmsBookingId !== null) return false;
  return caller.guest !== null || reserved.reservation.createdBy === caller.personId;
}

function release(draft: HotelRequest, booking: Booking, context: ToolContext): Move {
  return {
    request: { ...draft, status: "done", closedBy: context.caller.personId, closedAt: context.now },
    changes: [
      new Reservations(context.scope).stillLive(booking),
      ...cancelMadeHere(booking, context),
      new Requests(context).cancelServicesOn(booking),
    ],
  };
}

async function leaveToManager(draft: HotelRequest, booking: Booking, context: ToolContext): Promise<Move> {
  const { propertyId, bookingId } = booking;
  const requests = new Requests(context);
  const { items } = await requests.list(
    { kinds: [draft.kind], state: "waiting", propertyId, bookingId },
    { limit: 1 },
  );
  const [waiting] = items;
  if (waiting)
    throw conflict`A cancellation of this booking already waits for a manager, as ${waiting.requestId}. Nothing was changed.`;
  return {
    // Were it to expire after a week, asking again could be too late for a free cancellation.
    request: { ...draft, expiresAt: waitsUntil(booking, context.now) },
    changes: [new Bookings(context.scope).unchanged(booking), requests.noneWaiting(booking, draft.kind)],
  };
}

function valuesOf(request: HotelRequest, balance: Balance, context: ToolContext): ValuesOf<typeof output> {
  const day = dayAsked(request, balance.booking);
  const terms = balance.reserved?.reservation ?? NO_TERMS;
  const values = changeValues(request, context);
  return {
    ...values,
    next_step: request.status === "done" ? say`The booking is cancelled.` : values.next_step,
    terms: describeTerms(terms, day),
    refundable: isRefundableOn(day, terms),
    free_until: terms.freeUntil,
    money_back: values.state === "waiting" ? moneyBack(day, balance, context) : null,
  };
}

function moneyBack(day: string, balance: Balance, { caller }: ToolContext): Sentence {
  const { booking, reserved, keptMinor } = balance;
  if (reserved === undefined)
    return say`Any payment is in the hotel's own system, so its staff must say what comes back.`;
  if (keptMinor <= 0) return say`No payment is held for it here, so there is nothing to refund.`;
  const kept = amountIn(keptMinor, balance);
  const cost = costOn(day, reserved.reservation);
  if (cost === "unstated")
    return say`Cancelling does not refund the ${kept} that was paid. Ask for that with request_refund.`;
  const backMinor = cost === "free" ? refundableUnder(booking.totalMinor, balance) : 0;
  if (backMinor === 0) return say`Once a manager approves, the hotel keeps the ${kept} that was paid.`;
  // Nobody grants a refund that they asked for.
  const approver = caller.role === "manager" ? say`another manager` : say`a manager`;
  return say`Once ${approver} approves, ${amountIn(backMinor, balance)} will come back.`;
}
