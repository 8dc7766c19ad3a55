import type { ToolContext } from "../../../engine/tools/define.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import { bookingOf, type HotelRequest, type Review } from "../../requests/index.ts";
import { Reservations, type Reserved } from "../store/reservations.ts";
import { applied, basisOf, toPost } from "./approval.ts";
import { type Balance, balanceOf, checkCancellation, formatIn } from "./balance.ts";

export async function reviewCancellation(request: HotelRequest, context: ToolContext): Promise<Review> {
  const booking = await bookingOf(request, context);
  await checkCancellation(booking, context);
  const balance = await balanceOf(booking, context);
  const review = {
    effects: [],
    reasons: [say`A cancellation cannot be taken back, so it needs a manager's own click.`],
    acknowledgement: null,
    basis: basisOf(balance),
  };
  if (balance.reserved === undefined) {
    const consequences = [
      say`The stay from ${booking.checkIn} to ${booking.checkOut} came from the PMS, so it stays ${booking.status.replace("_", " ")} here.`,
      say`The cancellation goes on the to-post list, for staff to make in the PMS.`,
    ];
    return { ...review, consequences, approval: toPost(balance, context) };
  }
  const amendment = new Reservations(context.scope).amend(booking, {
    status: "cancelled",
    holdExpiresAt: null,
  });
  return {
    ...review,
    consequences: whatComesBack(balance, balance.reserved),
    approval: applied(amendment, balance, context),
  };
}

function whatComesBack(balance: Balance, { reservation, travelers }: Reserved): Sentence[] {
  const { booking, keptMinor } = balance;
  const { kind, item, couponCode, points } = reservation;
  const seats = travelers.length === 1 ? say`1 seat` : say`${travelers.length} seats`;
  const lines = [
    say`The ${booking.status} booking is cancelled at once.`,
    kind === "stay"
      ? say`Its room (${item}, ${booking.checkIn} to ${booking.checkOut}) goes back on sale.`
      : say`It frees ${seats} on the ${kind} ${item} of ${booking.checkIn}.`,
    couponCode !== null && say`The coupon ${couponCode} gets its use back.`,
    points > 0 && say`The member gets ${points} points back.`,
    keptMinor > 0 &&
      say`${formatIn(keptMinor, balance)} was paid and is not refunded by this. A refund is asked for separately.`,
  ];
  return lines.filter((line) => line !== false);
}
