import { type Sentence, say } from "../../../kernel/sentence.ts";

/** What cancelling costs. Both are null where the hotel stated no terms. */
export interface Terms {
  readonly isRefundable: boolean | null;
  readonly freeUntil: string | null;
}

export const NO_TERMS: Terms = { isRefundable: null, freeUntil: null };

/** `today` is the hotel's date. */
export function describeTerms({ isRefundable, freeUntil }: Terms, today: string): Sentence {
  if (isRefundable === false) return say`It is not refundable.`;
  if (freeUntil === null) return say`The hotel's general cancellation policy applies.`;
  return today <= freeUntil
    ? say`Cancelling is free until the end of ${freeUntil}, hotel time.`
    : say`Free cancellation ended on ${freeUntil}.`;
}
