import { MONEY_RULES, POST_IN_PMS, type RequestKind, type ToPostWords } from "../../requests/index.ts";
import { reviewCancellation } from "./cancellation.ts";
import { reviewPriceOverride } from "./price-override.ts";
import { reviewRefund } from "./refund.ts";
import { warnOfTerms } from "./settlement.ts";

export const PAY_BACK: ToPostWords = {
  status: "Approved, still to pay back",
  instruction: "Pay it back the way it was paid. Then enter the refund's reference here.",
  referenceLabel: "Refund reference",
  button: "Mark paid back",
  done: "Paid back",
};

export const CHANGE_KINDS: readonly RequestKind[] = [
  {
    kind: "refund",
    name: "Refund",
    ...MONEY_RULES,
    see: ["guest", ...MONEY_RULES.see],
    toPost: PAY_BACK,
    review: reviewRefund,
    warning: warnOfTerms,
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
