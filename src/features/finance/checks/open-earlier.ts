// What earlier days left open. It is worked out from the feeds on every run, so a late import or fix clears it.

import type { ToolContext } from "../../../engine/tools/define.ts";
import { addDays, daysBetween, earlierOf } from "../../../kernel/dates.ts";
import { say } from "../../../kernel/sentence.ts";
import { type Finding, firstReportedDate, lastClosedDate } from "../rules/findings.ts";
import type { Days } from "../store/feeds.ts";
import { type EarlierFinding, LOOK_BACKS } from "./look-backs.ts";
import { type HotelDay, type MorningCheck, type Verdict, verdictOn } from "./morning-check.ts";

export interface OpenEarlier {
  /** Oldest first. None is among the date's own exceptions. */
  readonly exceptions: Verdict<EarlierFinding, unknown>["exceptions"];
  /** From the first earlier day that could be checked. null when none could, or the date's own result covers them. */
  readonly looked: (Days & { readonly uncheckedDays: number }) | null;
}

const NOT_LOOKED: OpenEarlier = { exceptions: [], looked: null };

export async function openEarlier(
  { name }: MorningCheck,
  { hotel, date }: HotelDay,
  own: Verdict<Finding, unknown>,
  context: ToolContext,
): Promise<OpenEarlier> {
  const lookBack = LOOK_BACKS[name];
  // The status cannot tell: a check that judged only a part says no_data too.
  const hasResult = own.totals !== null;
  if (own.asOf === null || (lookBack.isCumulative && hasResult)) return NOT_LOOKED;
  const dayBefore = addDays(date, -1);
  // A feed that has stopped still speaks for the days that had closed by then.
  const days = { from: firstReportedDate(date), to: earlierOf(dayBefore, lastClosedDate(own.asOf, hotel)) };
  if (days.to < days.from) return NOT_LOOKED;

  const { findings, examined, checked } = await lookBack.examine(hotel, days, context);
  const [from] = examined;
  if (from === undefined) return NOT_LOOKED;
  const listed = new Set(own.findings.map(({ exceptionId }) => exceptionId));
  const others = findings
    .filter(({ exceptionId }) => !listed.has(exceptionId))
    .sort((a, b) => a.since.localeCompare(b.since));
  const { exceptions } = await verdictOn({ findings: others, summary: say``, totals: null }, hotel, context);
  const uncheckedDays = daysBetween(from, date) - checked.length;
  return { exceptions, looked: { from, to: dayBefore, uncheckedDays } };
}
