import { amountArgument, freeText } from "../../../engine/tools/arguments.ts";
import { defineWrite } from "../../../engine/tools/define.ts";
import { toMinor } from "../../../kernel/amounts.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { Sentence } from "../../../kernel/sentence.ts";
import { bookingArguments, findBooking } from "../../bookings/index.ts";
import { draftRequest, fileRequest, isTakenBack, Requests } from "../../requests/index.ts";
import { planCredit } from "../check.ts";
import { creditFields, creditValues, replayCredit } from "./credit-view.ts";

export const issueCreditRequest = defineWrite({
  name: "issue_credit_request",
  title: "Credit a booking",
  description:
    "Credits a booking as a goodwill gesture. Within your limits it is granted at once; beyond them it waits for a manager. Limits count all of the booking's credits, so splitting one does not help. Give exactly one of amount and amount_usd.",
  toolset: "core",
  permission: "credits:issue",
  instead: "create_booking_request",
  tier: 3,
  refusals: ["not_found", "conflict"],
  input: {
    ...bookingArguments,
    amount: amountArgument("In the booking's currency.").optional(),
    amount_usd: amountArgument("Only for a booking in USD.").optional(),
    reason: freeText("Why the guest gets it."),
  },
  output: creditFields,
  example: { booking_id: "BR-1042", amount: 25, reason: "The room was noisy last night." },

  async plan({ amount, amount_usd, reason, ...named }, context) {
    const asked = amount ?? amount_usd;
    if (asked === undefined || (amount !== undefined && amount_usd !== undefined)) {
      throw invalid`Give exactly one of amount and amount_usd.`;
    }
    const booking = await findBooking(named, context);
    const { currency } = booking.hotel;
    if (amount_usd !== undefined && currency !== "USD") {
      throw invalid`This booking is in ${currency}, not USD. Give amount, in ${currency}.`;
    }

    const amountMinor = toMinor(asked, currency);
    const earlier = await new Requests(context).onBooking(booking);
    const ask = { kind: "credit", details: reason, amountMinor, status: "pending_manager_approval" } as const;
    const draft = draftRequest(booking, ask, earlier, context);
    const { result } = await planCredit(draft, "ask", { booking, requests: [...earlier, draft] }, context);
    const waits = result instanceof Sentence;
    const credit = waits ? draft : { ...draft, ...result.outcome };
    return {
      ref: credit.requestId,
      output: creditValues(credit, context, waits ? result : undefined),
      changes: [...(waits ? [] : result.changes), ...fileRequest(credit, booking, earlier, context)],
    };
  },

  isOver: isTakenBack,
  replay: replayCredit,
});
