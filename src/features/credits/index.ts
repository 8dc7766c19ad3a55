import type { Feature } from "../../engine/feature.ts";
import { CREDIT_KINDS } from "./kinds.ts";
import { totalCoversCredits } from "./store.ts";
import { approveCreditRequest } from "./tools/approve-credit-request.ts";
import { issueCreditRequest } from "./tools/issue-credit-request.ts";

export { type Allowance, allowancesOn } from "./allowances.ts";
export { creditRulesAt } from "./check.ts";
export { assistantLimit, type CreditsSoFar, givenBack, HOLD_REASONS } from "./rules.ts";
export { Credits, type Refunds } from "./store.ts";
export { suspectTextOn } from "./suspect-text.ts";
export { clearBookingText } from "./tools/clear-booking-text.ts";

export const creditsFeature: Feature = {
  tools: [issueCreditRequest, approveCreditRequest],
  requestKinds: CREDIT_KINDS,
  importRules: [totalCoversCredits],
};
