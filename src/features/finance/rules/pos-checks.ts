// How a POS check is known, and how a folio line names it.

import { addDays } from "../../../kernel/dates.ts";
import { plainWords } from "../../../kernel/words.ts";
import { LABELLED_NUMBER, ROOM_NUMBER } from "./line-words.ts";
import type { PosPayment, Posting } from "./records.ts";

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

/** A check that was reopened comes again with a later time. Only its last closing counts. */
export function lastClosings(payments: readonly PosPayment[], dayCutoff: string): PosPayment[] {
  const keyOf = (payment: PosPayment): string =>
    [
      businessDateOf(payment, dayCutoff),
      payment.outlet,
      payment.checkNumber,
      payment.tender,
      payment.part,
    ].join("\n");
  const inOrder = payments.toSorted((a, b) => a.closedAt.localeCompare(b.closedAt));
  return [...new Map(inOrder.map((payment) => [keyOf(payment), payment])).values()];
}

type NamingLine = Pick<Posting, "checkNumber" | "reference" | "description" | "room">;

/** The check that a folio line calls one. */
export function labelledCheckIn({ checkNumber, reference, description }: NamingLine): string | undefined {
  const labelled = checkNumber ?? LABELLED_NUMBER.exec(`${reference ?? ""} ; ${description ?? ""}`)?.[1];
  return labelled && numberKey(labelled);
}

/** The check numbers that a folio line could mean. Without a label, any in its reference that is no room's. */
export function checkNumbersIn(posting: NamingLine): string[] {
  const labelled = labelledCheckIn(posting);
  if (labelled !== undefined) return [labelled];
  const reference = posting.reference?.replace(ROOM_NUMBER, " ") ?? "";
  return [reference, ...plainWords(reference)]
    .filter((word) => !isSameNumber(word, posting.room))
    .map(numberKey);
}

/** Whether the words of `name` stand together in one of the texts. */
export function isNamedIn(name: string, ...texts: readonly (string | null)[]): boolean {
  const spaced = (text: string): string => ` ${plainWords(text).join(" ")} `;
  return texts.some((text) => text !== null && spaced(text).includes(spaced(name)));
}
