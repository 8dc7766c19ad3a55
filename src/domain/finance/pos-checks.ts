// How a POS check is known, and how a folio line names it.
import { plainWords } from "../booking.ts";
import { addDays } from "../dates.ts";
import type { PosPayment, Posting } from "./records.ts";

const LABELLED_NUMBER =
  /\b(?:check|chk|cheque|ticket|bill)\b\.?\s?(?:no\.?|number)?[\s#:]{0,4}(\p{L}*\d[\p{L}\d-]*)/iu;

/** "0050608" and "50608" are one check, and "0214" and "214" one room. */
export function numberKey(text: string): string {
  return plainWords(text)
    .join("")
    .replace(/^0+(?=.)/, "");
}

export function isSameNumber(a: string | null, b: string | null): boolean {
  return a !== null && b !== null && numberKey(a) === numberKey(b);
}

/** A check closed after midnight and before the night audit belongs to the day before. */
export function businessDateOf({ closedAt }: PosPayment, dayCutoff: string): string {
  const date = closedAt.slice(0, 10);
  return closedAt.slice(11, 16) < dayCutoff ? addDays(date, -1) : date;
}

/** What the guest paid, tip included. */
export function paidMinor({ amountMinor, tipMinor, voided }: PosPayment): number {
  return voided ? 0 : amountMinor + tipMinor;
}

/** The check numbers that a folio line could mean. A number with a label rules out the others, such as the room's. */
export function checkNumbersIn({ checkNumber, reference, description }: Posting): string[] {
  const labelled = checkNumber ?? LABELLED_NUMBER.exec(`${reference ?? ""} ; ${description ?? ""}`)?.[1];
  if (labelled !== undefined) return [numberKey(labelled)];
  return reference === null ? [] : [reference, ...plainWords(reference)].map(numberKey);
}

/** Whether the words of `name` stand together in one of the texts. */
export function isNamedIn(name: string, ...texts: readonly (string | null)[]): boolean {
  const spaced = (text: string): string => ` ${plainWords(text).join(" ")} `;
  return texts.some((text) => text !== null && spaced(text).includes(spaced(name)));
}
