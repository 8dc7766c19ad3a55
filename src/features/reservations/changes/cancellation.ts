import type { Change } from "../../../engine/store/database.ts";
import type { ToolContext } from "../../../engine/tools/define.ts";
import { formatMoney } from "../../../kernel/money.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import type { Booking } from "../../bookings/index.ts";
import {
  type Approval,
  amountOf,
  bookingOf,
  type HotelRequest,
  isMoney,
  kindOf,
  Requests,
  type Review,
  stateOf,
} from "../../requests/index.ts";
import { NEW_BOOKING } from "../rules/reservations.ts";
import { Reservations, type Reserved } from "../store/reservations.ts";
import { applied, basisOf, isInPms, toPost } from "./approval.ts";
import { type Balance, balanceOf, checkCancellation } from "./balance.ts";
import { settle } from "./settlement.ts";

export async function reviewCancellation(request: HotelRequest, context: ToolContext): Promise<Review> {
  const booking = await bookingOf(request, context);
  await checkCancellation(booking, context);
  const balance = await balanceOf(booking, context);
  const requests = new Requests(context);
  const open = (await requests.onBooking(booking)).filter(
    ({ requestId, status }) => requestId !== request.requestId && stateOf(status) !== "closed",
  );
  const leftOpen = open.map((other) => whatBecomesOf(other, context));
  const closing = (approval: Approval): Approval => ({
    ...approval,
    changes: [...approval.changes, requests.cancelServicesOn(booking)],
  });
  const review = {
    effects: [],
    reasons: [say`A cancellation cannot be taken back, so it needs a manager's own click.`],
    acknowledgement: null,
    basis: [...basisOf(balance), ...open.map(({ requestId, status }) => `${requestId} ${status}`)],
  };
  if (balance.reserved === undefined) {
    const consequences = [
      say`The stay from ${booking.checkIn} to ${booking.checkOut} counts as cancelled here at once.`,
      say`The cancellation goes on the to-post list, for staff to make in the PMS.`,
      ...leftOpen,
    ];
    return { ...review, consequences, approval: closing(toPost(balance, context)) };
  }
  const settlement = settle(request, balance, balance.reserved.reservation, context);
  // Once the PMS has the stay, the request lies over its status, since the next import would undo a new one.
  const cancelling = isInPms(balance)
    ? new Reservations(context.scope).amend(booking, {})
    : cancelMadeHere(booking, context);
  const amendment = [...cancelling, ...settlement.changes];
  return {
    ...review,
    consequences: [...whatComesBack(balance, balance.reserved), ...settlement.consequences, ...leftOpen],
    approval: closing(applied(amendment, balance, context)),
  };
}

export function cancelMadeHere(booking: Booking, { scope }: ToolContext): Change[] {
  return new Reservations(scope).amend(booking, { status: "cancelled", holdExpiresAt: null });
}

function whatBecomesOf(request: HotelRequest, context: ToolContext): Sentence {
  const kind = kindOf(request, context);
  const amount = request.amountMinor === null ? "" : `, ${formatMoney(amountOf(request))}`;
  const named = say`${kind.name} ${request.requestId}${kind.see.includes(context.caller.role) ? amount : ""}`;
  if (!isMoney(kind) || request.kind === NEW_BOOKING)
    return say`${named} is still open, and closes with the booking.`;
  return stateOf(request.status) === "waiting"
    ? say`${named} still waits for a decision.`
    : say`${named} is granted and not yet posted. It stays on the to-post list.`;
}

function whatComesBack(balance: Balance, { reservation, travelers }: Reserved): Sentence[] {
  const { booking } = balance;
  const { kind, item, couponCode, points } = reservation;
  const seats = travelers.length === 1 ? say`1 seat` : say`${travelers.length} seats`;
  const lines = [
    say`The ${booking.status} booking is cancelled at once.`,
    kind === "stay"
      ? say`Its room (${item}, ${booking.checkIn} to ${booking.checkOut}) goes back on sale.`
      : say`It frees ${seats} on the ${kind} ${item} of ${booking.checkIn}.`,
    couponCode !== null && say`The coupon ${couponCode} gets its use back.`,
    points > 0 && say`The member gets ${points} points back.`,
    isInPms(balance) && say`The cancellation goes on the to-post list, for staff to make in the PMS.`,
  ];
  return lines.filter((line) => line !== false);
}
