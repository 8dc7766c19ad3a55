// "Marked posted" is somebody's word. These rules hold it against what the PMS shows afterwards.

import { businessDate } from "../../../kernel/dates.ts";
import { say } from "../../../kernel/sentence.ts";
import type { Property } from "../../hotels/index.ts";
import { type GrantedFix, isNamedBy } from "./granted-fixes.ts";
import type { RoomChargeFinding } from "./room-charge-findings.ts";

/** How far the PMS's postings go. */
export interface PostingsFeed {
  readonly asOf: string;
  /** The days that it has, at least among those on which a fix was marked posted. */
  readonly dates: ReadonlySet<string>;
}

/** Adds what the feed says of the check's fixes that were marked posted. */
export function heldAgainstFeed(
  finding: RoomChargeFinding,
  feed: PostingsFeed,
  clock: Pick<Property, "timeZone" | "dayCutoff">,
): RoomChargeFinding {
  const { fixes, postings } = finding.check;
  const unshown = fixes.filter(({ closedAt }) => closedAt !== null && closedAt <= feed.asOf);
  const latest = unshown.at(-1);
  if (latest === undefined || finding.postedMinor >= finding.check.dueMinor) return finding;
  const disproved = unshown.map(({ requestId }) => requestId);
  if (finding.split === null) return { ...finding, disproved };

  // Until then the posting may only be missing from the export, and a second fix would bill the guest twice.
  const isAllIn = (fix: GrantedFix): boolean =>
    postings.some((posting) => isNamedBy(posting, fix)) ||
    (fix.markedOn !== null && feed.dates.has(fix.markedOn) && businessDate(feed.asOf, clock) > fix.markedOn);
  const spent = unshown.filter(isAllIn);
  const next =
    spent.length === unshown.length
      ? say`Look at the folio first. If this is not there, propose it.`
      : say`Look at the folio, and put that posting right there. Or import that day's postings once it has closed.`;
  return {
    ...finding,
    disproved,
    spent: spent.map(({ requestId }) => requestId),
    advice: say`${latest.requestId} was marked posted as ${latest.reference ?? ""}, but the PMS still lacks this much. ${next}`,
  };
}

/** True while one of the check's fixes may still put it right. */
export function hasLiveFix({ check, spent = [] }: Pick<RoomChargeFinding, "check" | "spent">): boolean {
  return check.fixes.some(({ requestId }) => !spent.includes(requestId));
}
