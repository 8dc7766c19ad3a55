// A check with two closing times in one file was either reopened or paid in parts, and no export says which.

import { type Sentence, say } from "../../../kernel/sentence.ts";
import { numberKey, paidMinor } from "./pos-checks.ts";
import type { PosPayment } from "./records.ts";
import type { RoomCheck } from "./room-charges.ts";
import { sumOf, totalOf } from "./sums.ts";

/** Of one check's payments in one tender, those that were closed before its last closing. */
function earlierClosings(payments: readonly PosPayment[]): PosPayment[] {
  const live = payments.filter((payment) => paidMinor(payment) > 0);
  return live.filter(({ closedAt }) => live.some((other) => other.closedAt > closedAt));
}

/** The earlier closings that the last one seems to replace. Equal shares, or two rooms, are as likely a split. */
export function replacedClosings(payments: readonly PosPayment[]): PosPayment[] {
  const earlier = earlierClosings(payments);
  const last = payments.filter((payment) => !earlier.includes(payment) && paidMinor(payment) > 0);
  const rooms = new Set([...earlier, ...last].map(({ room }) => numberKey(room ?? "")));
  const isEvenSplit = earlier.some((payment) => paidMinor(payment) === sumOf(last, paidMinor));
  return rooms.size > 1 || isEvenSplit ? [] : earlier;
}

/** The check as its last closing alone, where that is exactly what the folio has. */
export function asReopened(check: RoomCheck): RoomCheck {
  const replaced = replacedClosings(check.payments);
  const dueMinor = check.dueMinor - sumOf(replaced, paidMinor);
  if (replaced.length === 0 || totalOf(check.postings) !== dueMinor) return check;
  const payments = check.payments.filter((payment) => !replaced.includes(payment));
  return { ...check, payments, dueMinor, wasReopened: true };
}

export function mayBeReopened({ payments }: RoomCheck): boolean {
  return earlierClosings(payments).length > 0;
}

export const REOPENED_OR_SPLIT: Sentence = say`It was closed more than once, so it was either reopened or a split payment. See the signed slips, and correct the folio in the PMS if anything is owed.`;

/** Says which checks were taken for reopened, so that a person who knows better can look. */
export function reopenedNote(checkNumbers: readonly string[]): Sentence {
  if (checkNumbers.length === 0) return say``;
  return say` Closed more than once and taken as reopened, since only the last closing was charged: check ${[...new Set(checkNumbers)].join(", ")}. If it was a split payment, the earlier part is missing.`;
}
