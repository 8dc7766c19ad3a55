import { type Sentence, say } from "../../../kernel/sentence.ts";

/** What cancelling costs. Both are null where the hotel stated no terms. */
export interface Terms {
  readonly isRefundable: boolean | null;
  readonly freeUntil: string | null;
}

export const NO_TERMS: Terms = { isRefundable: null, freeUntil: null };

export function costOn(day: string, { isRefundable, freeUntil }: Terms): "free" | "forfeit" | "unstated" {
  if (isRefundable === false) return "forfeit";
  if (freeUntil === null) return "unstated";
  return day <= freeUntil ? "free" : "forfeit";
}

export function isRefundableOn(day: string, terms: Terms): boolean | null {
  return costOn(day, terms) === "forfeit" ? false : terms.isRefundable;
}

/** `today` is the hotel's date. */
export function describeTerms(
  { isRefundable, freeUntil }: Terms,
  today: string,
  writeDate: (date: string) => string = String,
): Sentence {
  if (isRefundable === false) return say`It is not refundable.`;
  if (freeUntil === null) return say`The hotel's general cancellation policy applies.`;
  return today <= freeUntil
    ? say`Cancelling is free until the end of ${writeDate(freeUntil)}, hotel time.`
    : say`Free cancellation ended on ${writeDate(freeUntil)}, so it is not refundable.`;
}
