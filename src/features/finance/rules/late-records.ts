// A fix for what only the processor has may be entered in the PMS days later, and is then no new taking.

import type { Processed, Taking } from "./card-clearing.ts";
import { processedIdOf } from "./card-findings.ts";
import type { GrantedFix } from "./granted-fixes.ts";

export interface Unpaired {
  readonly unsettled: readonly Taking[];
  readonly unrecorded: readonly Processed[];
}

/** Each row that has a fix, with the first later taking of its amount that the processor never saw. */
export function lateRecords(
  { unsettled, unrecorded }: Unpaired,
  fixes: readonly GrantedFix[],
): { row: Processed; taking: Taking }[] {
  const open = new Set(unsettled.toSorted((a, b) => a.date.localeCompare(b.date)));
  return unrecorded.flatMap((row) => {
    const fix = fixes.find(({ subject }) => subject === processedIdOf(row));
    if (fix === undefined) return [];
    const taking = [...open].find(
      ({ date, amountMinor }) => amountMinor === row.amountMinor && date >= row.date && date <= fix.lastDate,
    );
    return taking && open.delete(taking) ? { row, taking } : [];
  });
}
