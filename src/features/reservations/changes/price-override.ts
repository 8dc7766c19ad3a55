import type { ToolContext } from "../../../engine/tools/define.ts";
import { money } from "../../../kernel/money.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import type { Proposal } from "../../requests/review.ts";
import type { HotelRequest } from "../../requests/store/requests.ts";
import { bookingOf } from "../../requests/tools/find-request.ts";
import { amountOf } from "../../requests/tools/request-view.ts";
import { applied, basisOf, toPost } from "./approval.ts";
import { type Account, accountOf, checkNewTotal, inWords, refundableUnder } from "./balance.ts";

export async function proposePriceOverride(request: HotelRequest, context: ToolContext): Promise<Proposal> {
  const booking = await bookingOf(request, context);
  const account = await accountOf(booking, context);
  const after = amountOf(request);
  const totalMinor = after.amountMinor;
  checkNewTotal(totalMinor, account, context);
  const label = say`The booking's total`;
  const proposal = {
    effects:
      booking.totalMinor === null
        ? []
        : [{ label, before: money(booking.totalMinor, after.currency), after, total: null }],
    reasons: [say`A price is overridden only by a manager's own click.`],
    acknowledgement: null,
    basis: basisOf(account),
  };
  if (account.reserved === undefined) {
    const consequences = [
      say`This booking came from the PMS, so its total here stays as imported.`,
      say`The new total of ${inWords(totalMinor, account)} goes on the to-post list, for staff to set in the PMS.`,
    ];
    return { ...proposal, consequences, approval: toPost(account, context) };
  }
  const amendment = context.store.reservations.amend(booking, { totalMinor }, { overrideMinor: totalMinor });
  return {
    ...proposal,
    consequences: [say`The total changes at once.`, ...balanceUnder(totalMinor, account)],
    approval: applied(amendment, account, context),
  };
}

/** What the new total means for money that has been paid. */
function balanceUnder(totalMinor: number, account: Account): Sentence[] {
  const { receivedMinor, keptMinor } = account;
  if (receivedMinor > 0 && totalMinor > receivedMinor) {
    return [
      say`${inWords(totalMinor - receivedMinor, account)} more than was paid is left for the hotel to collect.`,
    ];
  }
  const overpaidMinor = keptMinor - totalMinor;
  if (overpaidMinor <= 0) return [];
  const overpaid = say`${inWords(overpaidMinor, account)} of what was paid stays to be refunded. A refund is asked for separately.`;
  const refundableMinor = refundableUnder(totalMinor, account);
  if (overpaidMinor <= refundableMinor) return [overpaid];
  return [
    overpaid,
    say`Credits and refunds never pass the total, so only ${inWords(refundableMinor, account)} could then be refunded here. To give back more, ask for a refund instead.`,
  ];
}
