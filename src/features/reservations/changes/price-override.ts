import type { ToolContext } from "../../../engine/tools/define.ts";
import { money } from "../../../kernel/money.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import { amountOf, bookingOf, type HotelRequest, Requests, type Review } from "../../requests/index.ts";
import { Reservations } from "../store/reservations.ts";
import { applied, basisOf, isInPms, toPost } from "./approval.ts";
import { amountIn, type Balance, balanceOf, checkNewTotal, refundableUnder } from "./balance.ts";

export async function reviewPriceOverride(request: HotelRequest, context: ToolContext): Promise<Review> {
  const booking = await bookingOf(request, context);
  const balance = await balanceOf(booking, context);
  const after = amountOf(request);
  const totalMinor = after.amountMinor;
  checkNewTotal(totalMinor, balance, context);
  const label = say`The booking's total`;
  const review = {
    effects:
      booking.totalMinor === null
        ? []
        : [{ label, before: money(booking.totalMinor, after.currency), after, total: null }],
    reasons: [say`A price is overridden only by a manager's own click.`],
    acknowledgement: null,
    basis: basisOf(balance),
  };
  if (isInPms(balance)) {
    const consequences = [
      say`The new total holds here at once, for credits too.`,
      say`The new total of ${amountIn(totalMinor, balance)} goes on the to-post list, for staff to set in the PMS.`,
      ...balanceUnder(totalMinor, balance),
    ];
    const { outcome, changes } = toPost(balance, context);
    const approval = { outcome, changes: [...changes, new Requests(context).supersedeBy(request, booking)] };
    return { ...review, consequences, approval };
  }
  const amendment = new Reservations(context.scope).amend(
    booking,
    { totalMinor },
    { overrideMinor: totalMinor },
  );
  return {
    ...review,
    consequences: [say`The total changes at once.`, ...balanceUnder(totalMinor, balance)],
    approval: applied(amendment, balance, context),
  };
}

/** What the new total means for money that has been paid. */
function balanceUnder(totalMinor: number, balance: Balance): Sentence[] {
  const { receivedMinor, keptMinor } = balance;
  if (receivedMinor > 0 && totalMinor > receivedMinor) {
    return [
      say`${amountIn(totalMinor - receivedMinor, balance)} more than was paid is left for the hotel to collect.`,
    ];
  }
  const overpaidMinor = keptMinor - totalMinor;
  if (overpaidMinor <= 0) return [];
  const overpaid = say`${amountIn(overpaidMinor, balance)} of what was paid stays to be refunded. A refund is asked for separately.`;
  const refundableMinor = refundableUnder(totalMinor, balance);
  if (overpaidMinor <= refundableMinor) return [overpaid];
  return [
    overpaid,
    say`Credits and refunds never pass the total, so only ${amountIn(refundableMinor, balance)} could then be refunded here. To give back more, ask for a refund instead.`,
  ];
}
