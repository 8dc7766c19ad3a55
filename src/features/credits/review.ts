import type { ToolContext } from "../../engine/tools/define.ts";
import { formatMinor, money, moneyOrNull } from "../../kernel/money.ts";
import { denied, type Refusal } from "../../kernel/refusal.ts";
import { type Sentence, say } from "../../kernel/sentence.ts";
import { Staff } from "../access/index.ts";
import type { Booking } from "../bookings/index.ts";
import { type CreditLimit, limitsAt } from "../hotels/index.ts";
import {
  type Approval,
  amountOf,
  bookingOf,
  type HotelRequest,
  Requests,
  type Review,
} from "../requests/index.ts";
import { type CreditCheck, checkCredit, HOLD_REASONS } from "./check.ts";
import { headroom, holdOn } from "./rules.ts";

interface CreditCase {
  readonly credit: HotelRequest;
  readonly booking: Booking;
  readonly check: CreditCheck;
  /** One manager's. */
  readonly limit: CreditLimit;
}

export async function reviewCredit(credit: HotelRequest, context: ToolContext): Promise<Review> {
  const booking = await bookingOf(credit, context);
  const check = await checkCredit(
    credit,
    booking,
    await new Requests(context.scope).onBooking(booking),
    context,
  );
  const limit = limitsAt(booking.hotel, context.settings.FRONT_DESK_CREDIT_LIMIT).manager;
  const { amountMinor, currency } = amountOf(credit);
  const { onBookingMinor, refundedMinor } = check.soFar;
  const refunded = formatMinor(refundedMinor, currency);
  const isCalledOff = booking.status === "cancelled" || booking.status === "lapsed";
  return {
    effects: [
      {
        label: say`Credits on this booking`,
        before: money(onBookingMinor, currency),
        after: money(onBookingMinor + amountMinor, currency),
        total: moneyOrNull(booking.totalMinor, currency),
      },
    ],
    consequences: refundedMinor > 0 ? [say`Refunds of ${refunded} also count against the total.`] : [],
    reasons: reasonsToWait({ credit, booking, check, limit }),
    acknowledgement: isCalledOff ? say`This booking is ${booking.status}. Credit it all the same.` : null,
    basis: [booking.revision, check.hold, onBookingMinor, refundedMinor],
    approval: await approvalOf({ credit, booking, check, limit }, context),
  };
}

async function approvalOf(
  creditCase: CreditCase,
  { caller, scope }: ToolContext,
): Promise<Approval | Refusal> {
  const { credit, check, limit } = creditCase;
  if (credit.agreedBy === caller.personId) return denied`You have agreed. A second manager must approve it.`;
  // An agreement lapses with its manager's role.
  if (credit.agreedBy !== null && (await new Staff(scope).managesHotel(credit.agreedBy, credit.propertyId))) {
    return { outcome: check.grant("approved"), changes: check.preconditions() };
  }
  if (isBeyondOneManager(creditCase)) {
    return { outcome: { agreedBy: caller.personId }, changes: check.preconditions() };
  }
  return { outcome: check.grant("approved"), changes: check.preconditions(limit) };
}

function isBeyondOneManager({ credit, check, limit }: CreditCase): boolean {
  return amountOf(credit).amountMinor > headroom(limit, check.soFar);
}

function reasonsToWait(creditCase: CreditCase): Sentence[] {
  const { credit, booking, check, limit } = creditCase;
  // Suspect text outranks the other holds, and must not hide one from the person who decides.
  const holds = new Set([check.hold, holdOn(booking, false)].filter((hold) => hold !== null));
  const reasons = [...holds].map((hold) => HOLD_REASONS[hold]);
  if (isBeyondOneManager(creditCase)) {
    const perBooking = formatMinor(limit.perBookingMinor, credit.currency);
    const perDay = formatMinor(limit.perDayMinor, credit.currency);
    reasons.push(say`One manager may grant ${perBooking} a booking and ${perDay} a day, so two must agree.`);
  }
  return reasons.length > 0 ? reasons : [say`It was more than the person who asked could grant alone.`];
}
