import type { FolioLine } from "../../connectors/pms/pms.ts";
import type { ToolContext } from "../../engine/tools/define.ts";
import { type Money, money, moneyOrNull } from "../../kernel/money.ts";
import { Refusal } from "../../kernel/refusal.ts";
import { joinSentences, Sentence, say } from "../../kernel/sentence.ts";
import type { Booking } from "../bookings/index.ts";
import type { Property } from "../hotels/index.ts";
import {
  type FolioItem,
  type HotelRequest,
  MONEY_RULES,
  POST_IN_PMS,
  type RequestKind,
  Requests,
  type Review,
} from "../requests/index.ts";
import { planFiledCredit } from "./check.ts";
import { type CreditCase, HOLD_REASONS, headroom, holdOn } from "./rules.ts";

export const CREDIT_KINDS: readonly RequestKind[] = [
  {
    kind: "credit",
    name: "Credit",
    ...MONEY_RULES,
    askerMayApprove: true,
    undoneBy: "credit_reversal",
    review: reviewCredit,
    whyItWaits: async (credit, context) => joinSentences((await reviewCredit(credit, context)).reasons),
    onFolio: async ({ requestId, bookingId, amountMinor }) => ({
      bookingId: bookingId ?? "",
      amountMinor: -(amountMinor ?? 0),
      text: `Credit ${requestId}`,
    }),
  },
  {
    kind: "credit_reversal",
    name: "Undo a credit",
    ...MONEY_RULES,
    onFolio: reversalOnFolio,
    toPost: {
      ...POST_IN_PMS,
      status: "To undo in the PMS",
      instruction: "Take the credit off the folio in the PMS, then enter that posting's reference here.",
    },
  },
];

async function reversalOnFolio(
  { requestId, bookingId, amountMinor, follows }: HotelRequest,
  _hotel: Property,
  context: Pick<ToolContext, "scope" | "features">,
): Promise<FolioItem> {
  const credit = await new Requests(context).find(follows ?? "");
  const names = (line: FolioLine): boolean =>
    line.id === credit?.reference || `${line.description} ${line.reference}`.includes(follows ?? requestId);
  return {
    bookingId: bookingId ?? "",
    amountMinor: amountMinor ?? 0,
    text: `Reversal ${requestId} of credit ${follows}`,
    // Or the guest would be charged for a credit that they never had, or have lost already.
    obstacleIn(lines) {
      const leftMinor = lines.filter(names).reduce((sum, line) => sum - line.amountMinor, 0);
      return leftMinor === amountMinor
        ? undefined
        : say`The folio does not show the credit in full. Look at it, and undo what is there by hand.`;
    },
  };
}

async function reviewCredit(credit: HotelRequest, context: ToolContext): Promise<Review> {
  const { booking, facts, result } = await planFiledCredit(credit, "click", context);
  const { currency } = credit;
  const { onBookingMinor, refundedMinor } = facts.soFar;
  const isCalledOff = booking.status === "cancelled" || booking.status === "lapsed";
  return {
    effects: [
      {
        label: say`Credits on this booking`,
        before: money(onBookingMinor, currency),
        after: money(onBookingMinor + facts.amountMinor, currency),
        total: moneyOrNull(booking.totalMinor, currency),
      },
    ],
    consequences:
      refundedMinor > 0
        ? [say`Refunds of ${money(refundedMinor, currency)} also count against the total.`]
        : [],
    reasons: reasonsToWait(facts, booking),
    acknowledgement: isCalledOff ? say`This booking is ${booking.status}. Credit it all the same.` : null,
    basis: [booking.revision, facts.hold, onBookingMinor, refundedMinor],
    approval: result instanceof Sentence ? new Refusal("denied", result) : result,
  };
}

function reasonsToWait(
  { amountMinor, soFar, hold, limits: { manager } }: CreditCase,
  booking: Booking,
): Sentence[] {
  // Suspect text outranks the other holds, and must not hide one from the person who decides.
  const holds = new Set([hold, holdOn(booking, false)].filter((found) => found !== null));
  const reasons = [...holds].map((found) => HOLD_REASONS[found]);
  if (amountMinor > headroom(manager, soFar)) {
    const format = (minor: number): Money => money(minor, booking.hotel.currency);
    const used =
      amountMinor > manager.perDayMinor - soFar.todayMinor && soFar.todayMinor > 0
        ? say` You have granted ${format(soFar.todayMinor)} today.`
        : say``;
    reasons.push(
      say`One manager may grant ${format(manager.perBookingMinor)} a booking and ${format(manager.perDayMinor)} a day, so two must each click.${used}`,
    );
  }
  return reasons.length > 0 ? reasons : [say`It was more than the person who asked could grant alone.`];
}
