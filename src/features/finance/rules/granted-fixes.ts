// An approved fix as the feeds may come to show it: when, and by what name.

import { addDays, businessDate, earlierOf, laterOf } from "../../../kernel/dates.ts";
import type { Property } from "../../hotels/index.ts";
import type { HotelRequest } from "../../requests/index.ts";
import { isNamedIn, labelledCheckIn } from "./pos-checks.ts";
import type { Posting } from "./records.ts";
import type { Proposed } from "./repeats.ts";

/** A fix's posting is looked for until so many days after the date that it puts right. */
export const LATE_FIX_DAYS = 62;

/** A posting can be dated this long after someone marked it posted. */
const MARKED_EARLY_DAYS = 7;

type Clock = Pick<Property, "timeZone" | "dayCutoff">;
type Granted = Proposed & Pick<HotelRequest, "requestId" | "reference" | "closedAt">;

export interface GrantedFix extends Granted {
  /** The business date on which it was marked posted. */
  readonly markedOn: string | null;
  /** The last business date that its posting could have. */
  readonly lastDate: string;
}

export function grantedFix(request: Granted, now: string, clock: Clock): GrantedFix {
  const markedOn = request.closedAt === null ? null : businessDate(request.closedAt, clock);
  const last = markedOn === null ? businessDate(now, clock) : addDays(markedOn, MARKED_EARLY_DAYS);
  return { ...request, markedOn, lastDate: earlierOf(last, addDays(request.fix.date, LATE_FIX_DAYS)) };
}

export function lastDateAmong(fixes: readonly GrantedFix[], atLeast: string): string {
  return fixes.map(({ lastDate }) => lastDate).reduce(laterOf, atLeast);
}

/** By the request's id. Or by the reference given at posting, which is typed, and so yields to a check number. */
export function isNamedBy(posting: Posting, { requestId, reference }: GrantedFix): boolean {
  if (isNamedIn(requestId, posting.reference, posting.description)) return true;
  const hasReference = reference !== null && [posting.postingId, posting.reference].includes(reference);
  return hasReference && labelledCheckIn(posting) === undefined;
}
