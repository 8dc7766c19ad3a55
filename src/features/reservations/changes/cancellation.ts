import type { ToolContext } from "../../../engine/tools/define.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import type { Proposal } from "../../requests/review.ts";
import type { HotelRequest } from "../../requests/store/requests.ts";
import { bookingOf } from "../../requests/tools/find-request.ts";
import type { Reserved } from "../store/reservations.ts";
import { applied, basisOf, toPost } from "./approval.ts";
import { type Account, accountOf, checkCancellation, inWords } from "./balance.ts";

export async function proposeCancellation(request: HotelRequest, context: ToolContext): Promise<Proposal> {
  const booking = await bookingOf(request, context);
  await checkCancellation(booking, context);
  const account = await accountOf(booking, context);
  const proposal = {
    effects: [],
    reasons: [say`A cancellation cannot be taken back, so it needs a manager's own click.`],
    acknowledgement: null,
    basis: basisOf(account),
  };
  if (account.reserved === undefined) {
    const consequences = [
      say`The stay from ${booking.checkIn} to ${booking.checkOut} came from the PMS, so it stays ${booking.status.replace("_", " ")} here.`,
      say`The cancellation goes on the to-post list, for staff to make in the PMS.`,
    ];
    return { ...proposal, consequences, approval: toPost(account, context) };
  }
  const amendment = context.store.reservations.amend(booking, { status: "cancelled", holdExpiresAt: null });
  return {
    ...proposal,
    consequences: whatComesBack(account, account.reserved),
    approval: applied(amendment, account, context),
  };
}

function whatComesBack(account: Account, { reservation, travelers }: Reserved): Sentence[] {
  const { booking, keptMinor } = account;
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
      say`${inWords(keptMinor, account)} was paid and is not refunded by this. A refund is asked for separately.`,
  ];
  return lines.filter((line) => line !== false);
}
