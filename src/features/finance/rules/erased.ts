import { ERASED } from "../../../engine/store/erasure.ts";
import { CARD_WORDS, LABELLED_NUMBER, NOT_A_BANK_CARD } from "./line-words.ts";

const REQUEST_ID = /\bREQ-\w+/gi;

/** Of an erased guest's folio line, only what the morning checks read: its check, its request and how it was paid. */
export function erasedDescription(description: string): string {
  const check = LABELLED_NUMBER.exec(description)?.[1];
  const tenders = [CARD_WORDS, NOT_A_BANK_CARD].map((words) => words.exec(description)?.[0]);
  return [ERASED, check && `check ${check}`, ...(description.match(REQUEST_ID) ?? []), ...tenders]
    .filter(Boolean)
    .join(" ");
}
