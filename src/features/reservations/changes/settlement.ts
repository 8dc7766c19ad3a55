// What the cancellation terms mean for money that was paid. They count as of the day of asking, however late the decision.

import type { Change } from "../../../engine/store/database.ts";
import type { ToolContext } from "../../../engine/tools/define.ts";
import { businessDate } from "../../../kernel/dates.ts";
import { formatAmount } from "../../../kernel/money.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import type { Booking } from "../../bookings/index.ts";
import {
  addRequest,
  approvedBy,
  bookingOf,
  type HotelRequest,
  isTakenBack,
  newRequest,
  Requests,
  stateOf,
} from "../../requests/index.ts";
import { costOn, describeTerms, NO_TERMS, type Terms } from "../rules/terms.ts";
import { Reservations } from "../store/reservations.ts";
import { amountIn, type Balance, refundableUnder } from "./balance.ts";
import { wayBack } from "./refund.ts";

interface Settlement {
  readonly consequences: readonly Sentence[];
  readonly changes: readonly Change[];
}

export function dayAsked({ askedAt }: HotelRequest, { hotel }: Booking): string {
  return businessDate(askedAt, hotel);
}

/** For the click that approves `cancellation`. */
export function settle(
  cancellation: HotelRequest,
  balance: Balance,
  terms: Terms,
  context: ToolContext,
): Settlement {
  const { booking, keptMinor } = balance;
  const day = dayAsked(cancellation, booking);
  const stated = say`The terms on ${day}, when this was asked: ${describeTerms(terms, day)}`;
  const saying = (...more: Sentence[]): Settlement => ({ consequences: [stated, ...more], changes: [] });
  if (keptMinor <= 0) return saying();
  const kept = amountIn(keptMinor, balance);
  const cost = costOn(day, terms);
  if (cost === "unstated")
    return saying(say`${kept} was paid and is not refunded by this. A refund is asked for separately.`);
  if (cost === "forfeit") return saying(say`The hotel keeps the ${kept} that was paid.`);

  const amountMinor = refundableUnder(booking.totalMinor, balance);
  const rest =
    amountMinor < keptMinor
      ? [
          say`${amountIn(keptMinor - amountMinor, balance)} of what was paid is not refunded, since credits and refunds never pass the total.`,
        ]
      : [];
  if (amountMinor === 0) return saying(...rest);
  const refund = refundFor(cancellation, amountMinor, booking, context);
  const amount = amountIn(amountMinor, balance);
  const outcome =
    refund.status === "approved"
      ? say`This click also approves a refund of ${amount}. ${wayBack(balance)}`
      : say`This click also files a refund of ${amount}. It waits for another manager, since you asked for the cancellation.`;
  context.note({ amount: formatAmount(amount), currency: amount.currency });
  // The call's record stays about the cancellation.
  const changes = addRequest(refund, booking.hotel, { ...context, note: () => {} });
  return { ...saying(outcome, ...rest), changes };
}

/** In the name of whoever asked to cancel, so that nobody grants a refund that they asked for. */
function refundFor(
  cancellation: HotelRequest,
  amountMinor: number,
  { hotel, bookingId }: Booking,
  context: ToolContext,
): HotelRequest {
  const { requestId, askedBy, askedRole } = cancellation;
  const details = `For the free cancellation ${requestId}.`;
  return {
    ...newRequest(hotel, { kind: "refund", details, amountMinor, status: "pending_approval" }, context),
    ...(askedBy !== context.caller.personId && approvedBy(hotel, context)),
    bookingId,
    askedBy,
    askedRole,
    follows: requestId,
  };
}

/** For a waiting refund that the terms do not promise. A manager may still grant it. */
export async function warnOfTerms(refund: HotelRequest, context: ToolContext): Promise<Sentence | null> {
  if (stateOf(refund.status) !== "waiting") return null;
  const booking = await bookingOf(refund, context);
  const [reserved, others] = await Promise.all([
    new Reservations(context.scope).of(booking),
    new Requests(context).onBooking(booking),
  ]);
  const terms = reserved?.reservation ?? NO_TERMS;
  const cancellation = others.find(({ kind, status }) => kind === "cancellation" && !isTakenBack({ status }));
  const day = dayAsked(cancellation ?? refund, booking);
  if (costOn(day, terms) !== "forfeit") return null;
  return say`The booking's terms give no refund for cancelling. ${describeTerms(terms, day)}`;
}
