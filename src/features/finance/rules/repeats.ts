// When an earlier proposal stands in the way of a new one.

import { daysBetween } from "../../../kernel/dates.ts";
import type { RequestStatus } from "../../requests/index.ts";
import type { Fix } from "./fixes.ts";
import { effectOf } from "./journals.ts";
import { numberKey } from "./pos-checks.ts";

/** Begins the subject of a journal that resolves no exception. */
export const FREE_JOURNAL = "journal/";

/** A journal that was rejected, or that resolved an exception, does not come back under another date this near. */
const REDATING_DAYS = 31;

/** These leave no trace: nobody decided. */
export const LAPSED_STATUSES: readonly RequestStatus[] = ["withdrawn", "expired"];

export interface Proposed {
  readonly subject: string;
  readonly amountMinor: number;
  readonly fix: Fix;
}

export function standsInTheWay(earlier: Proposed & { status: RequestStatus }, next: Proposed): boolean {
  if (LAPSED_STATUSES.includes(earlier.status)) return false;
  const isRejected = earlier.status === "rejected";
  if (earlier.subject === next.subject) return !isRejected || doesTheSame(earlier, next);
  // Two exceptions can need the same journal, but one that names none could be a copy of any.
  const namesNone = [earlier, next].some(({ subject }) => subject.startsWith(FREE_JOURNAL));
  if (!namesNone || !doesTheSame(earlier, next)) return false;
  const daysApart = Math.abs(daysBetween(earlier.fix.date, next.fix.date));
  const mayBeRedated =
    next.subject.startsWith(FREE_JOURNAL) && (isRejected || !earlier.subject.startsWith(FREE_JOURNAL));
  return daysApart <= (mayBeRedated ? REDATING_DAYS : 0);
}

/** The reason plays no part, so rewording it changes nothing. */
export function doesTheSame(a: Proposed, b: Proposed): boolean {
  return a.amountMinor === b.amountMinor && a.fix.kind === b.fix.kind && targetOf(a.fix) === targetOf(b.fix);
}

function targetOf(fix: Fix): string | null {
  if (fix.kind === "journal") return effectOf(fix.lines);
  return fix.kind === "folio_charge" ? numberKey(fix.room) : null;
}
