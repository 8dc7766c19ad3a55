import type { ToolContext } from "../../../engine/tools/define.ts";
import { money, moneyOrNull } from "../../../kernel/money.ts";
import { say } from "../../../kernel/sentence.ts";
import { givenBack } from "../../credits/rules.ts";
import type { Proposal } from "../../requests/review.ts";
import type { HotelRequest } from "../../requests/store/requests.ts";
import { bookingOf } from "../../requests/tools/find-request.ts";
import { amountOf } from "../../requests/tools/request-view.ts";
import { basisOf, toPost } from "./approval.ts";
import { accountOf, checkRefund, inWords } from "./balance.ts";

export async function proposeRefund(refund: HotelRequest, context: ToolContext): Promise<Proposal> {
  const booking = await bookingOf(refund, context);
  const account = await accountOf(booking, context);
  const { amountMinor, currency } = amountOf(refund);
  checkRefund(amountMinor, account, context);
  const { soFar, receivedMinor, keptMinor } = account;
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
      say`Of the ${inWords(receivedMinor, account)} received, the hotel would keep ${inWords(keptMinor - amountMinor, account)}.`,
      say`The refund goes on the to-post list, for staff to pay back on the hotel's own terminal.`,
    ],
    reasons: [say`Every refund needs a manager who did not ask for it.`],
    acknowledgement: null,
    basis: basisOf(account),
    approval: toPost(account, context),
  };
}
