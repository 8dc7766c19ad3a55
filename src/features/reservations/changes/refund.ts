import type { ToolContext } from "../../../engine/tools/define.ts";
import { money, moneyOrNull } from "../../../kernel/money.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import { givenBack } from "../../credits/index.ts";
import { amountOf, bookingOf, type HotelRequest, type Review } from "../../requests/index.ts";
import { STRIPE } from "../rules/reservations.ts";
import { basisOf, toPost } from "./approval.ts";
import { amountIn, type Balance, balanceOf, checkRefund } from "./balance.ts";

export async function reviewRefund(refund: HotelRequest, context: ToolContext): Promise<Review> {
  const booking = await bookingOf(refund, context);
  const balance = await balanceOf(booking, context);
  const { amountMinor, currency } = amountOf(refund);
  checkRefund(amountMinor, balance, context);
  const { soFar, receivedMinor, keptMinor } = balance;
  return {
    effects: [
      {
        label: say`Credits and refunds on this booking`,
        before: money(givenBack(soFar), currency),
        after: money(givenBack(soFar) + amountMinor, currency),
        total: moneyOrNull(booking.totalMinor, currency),
      },
    ],
    consequences: [
      say`Of the ${amountIn(receivedMinor, balance)} received, the hotel would keep ${amountIn(keptMinor - amountMinor, balance)}.`,
      wayBack(balance),
    ],
    reasons: [say`Every refund needs a manager who did not ask for it.`],
    acknowledgement: null,
    basis: basisOf(balance),
    approval: toPost(balance, context),
  };
}

/** A refund is never split between payments. */
export function wayBack({ reserved }: Balance): Sentence {
  const payments = reserved?.payments ?? [];
  if (!payments.some(({ recordedBy }) => recordedBy === STRIPE))
    return say`The refund goes on the to-post list, for staff to pay back on the hotel's own terminal.`;
  return payments.length === 1
    ? say`It goes back to the guest's card through Stripe, at once.`
    : say`If one payment by link has this much left, it goes back to that card through Stripe, at once. Otherwise it goes on the to-post list, for staff to pay back.`;
}
