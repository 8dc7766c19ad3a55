import { joinSentences } from "../../../kernel/sentence.ts";
import { MONEY_RULES, POST_IN_PMS, type RequestKind, type ToPostWords } from "../../requests/index.ts";
import { reviewCancellation } from "./cancellation.ts";
import { warnOfDispute } from "./disputes.ts";
import { reviewPriceOverride } from "./price-override.ts";
import { reviewRefund } from "./refund.ts";
import { warnOfTerms } from "./settlement.ts";

const PAY_BACK: ToPostWords = {
  status: "Approved, still to pay back",
  instruction: "Pay it back the way it was paid. Then enter the refund's reference here.",
  referenceLabel: "Refund reference",
  button: "Mark paid back",
  done: "Paid back",
};

/** What the kinds share that give a guest money back. */
export const PAID_BACK = {
  toPost: PAY_BACK,
  whenReturned: {
    failed: {
      status: "Not paid back: pay it another way",
      instruction:
        "If Stripe shows no refund, pay it another way, such as by bank transfer. Then enter that payment's reference.",
      forGuest:
        "Paying it back to your card ran into a problem. Contact the hotel, whose staff can pay it another way.",
    },
    held: {
      status: "Disputed: do not pay it yet",
      instruction:
        "Do not pay it back while the dispute is open. If the bank pays the guest, a manager enters the dispute's id as the reference. If the hotel wins, a manager pays it back and enters that reference.",
      forGuest: "It waits for the outcome of your bank's dispute of the payment.",
    },
  },
  warning: warnOfDispute,
} as const satisfies Partial<RequestKind>;

export const CHANGE_KINDS: readonly RequestKind[] = [
  {
    kind: "refund",
    name: "Refund",
    ...MONEY_RULES,
    see: ["guest", ...MONEY_RULES.see],
    ...PAID_BACK,
    review: reviewRefund,
    async warning(refund, context) {
      const warnings = await Promise.all([warnOfDispute(refund, context), warnOfTerms(refund, context)]);
      return warnings.some(Boolean) ? joinSentences(warnings.filter((one) => one !== null)) : null;
    },
  },
  {
    kind: "cancellation",
    name: "Cancellation",
    ...MONEY_RULES,
    see: ["guest", ...MONEY_RULES.see],
    askerMayApprove: true,
    changesBooking: true,
    toPost: {
      ...POST_IN_PMS,
      instruction: "Cancel the booking in the PMS, then enter its cancellation number here.",
    },
    review: reviewCancellation,
  },
  {
    kind: "price_override",
    name: "Price override",
    amountWord: "to",
    changesBooking: true,
    // The desk sees no rates, and a new total gives one away.
    see: ["manager", "finance"],
    grant: ["manager"],
    post: ["manager", "finance"],
    askerMayApprove: true,
    toPost: {
      ...POST_IN_PMS,
      instruction: "Set this total in the PMS, then enter the change's reference here.",
    },
    review: reviewPriceOverride,
  },
];
