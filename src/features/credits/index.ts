import type { Feature } from "../../engine/feature.ts";
import { reviewCredit } from "./review.ts";
import { totalCoversCredits } from "./store.ts";
import { approveCreditRequest } from "./tools/approve-credit-request.ts";
import { issueCreditRequest } from "./tools/issue-credit-request.ts";

export { type Allowance, allowancesOn } from "./allowances.ts";
export { HOLD_REASONS } from "./check.ts";
export { type CreditsSoFar, givenBack } from "./rules.ts";
export { Credits } from "./store.ts";
export { suspectTextOn, suspectTexts } from "./suspect-text.ts";
export { clearBookingText } from "./tools/clear-booking-text.ts";

export const creditsFeature: Feature = {
  tools: [issueCreditRequest, approveCreditRequest],
  requestKinds: [{ kinds: ["credit"], review: reviewCredit }],
  importRules: [totalCoversCredits],
};
