import { ERASED } from "../../../engine/store/erasure.ts";
import { CARD_WORDS, LABELLED_NUMBER, NOT_A_BANK_CARD, ROOM_NUMBER } from "./line-words.ts";

const REQUEST_ID = /\bREQ-\w+/gi;
const WORD_WITH_DIGIT = /[\p{L}-]*\d[\p{L}\d-]*/u;
const READ_IN_REFERENCE = new RegExp(
  [LABELLED_NUMBER, ROOM_NUMBER, REQUEST_ID, WORD_WITH_DIGIT, CARD_WORDS, NOT_A_BANK_CARD]
    .map(({ source }) => source)
    .join("|"),
  "giu",
);

/** Of an erased guest's folio line, only what the morning checks read: its check, its request and how it was paid. */
export function erasedDescription(description: string): string {
  const check = LABELLED_NUMBER.exec(description)?.[1];
  const tenders = [CARD_WORDS, NOT_A_BANK_CARD].map((words) => words.exec(description)?.[0]);
  return [ERASED, check && `check ${check}`, ...(description.match(REQUEST_ID) ?? []), ...tenders]
    .filter(Boolean)
    .join(" ");
}

/** A reference also keeps its bare numbers, since any of them may be a check's. */
export function erasedReference(reference: string): string {
  return reference.match(READ_IN_REFERENCE)?.join(" ") ?? ERASED;
}
