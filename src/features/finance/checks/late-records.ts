import type { Scope } from "../../../engine/store/scope.ts";
import { addDays, earlierOf } from "../../../kernel/dates.ts";
import type { Property } from "../../hotels/index.ts";
import { matchTakings, processedFrom, type Taking, takingsFrom } from "../rules/card-clearing.ts";
import { processedIdOf, takingIdOf } from "../rules/card-findings.ts";
import { lastDateAmong } from "../rules/granted-fixes.ts";
import { lateRecords } from "../rules/late-records.ts";
import { type Days, Finance } from "../store/feeds.ts";
import { Proposals } from "../store/proposals.ts";

type Matched = ReturnType<typeof matchTakings>;

/** Takes the fixes that were entered late, and what they fix, out of what was matched over `days`. */
export async function lessLateRecords(
  matched: Matched,
  days: Days,
  hotel: Property,
  scope: Scope,
): Promise<Matched> {
  if (matched.unsettled.length + matched.unrecorded.length === 0) return matched;
  const fixes = await new Proposals(scope, hotel).granted("card", days);
  if (fixes.length === 0) return matched;

  // One of a pair can lie well outside the days that are being checked.
  const lagDays = hotel.settlementLagDays;
  const first = fixes.map(({ fix }) => fix.date).reduce(earlierOf);
  const span = { from: addDays(first, -lagDays - 1), to: addDays(lastDateAmong(fixes, first), lagDays + 2) };
  const finance = new Finance(scope, hotel);
  const [payments, postings, settlements] = await Promise.all([
    finance.posPayments(span, "card"),
    finance.postings(span, "payment"),
    finance.settlements(span),
  ]);
  const unpaired = matchTakings(
    takingsFrom(payments, postings, hotel),
    processedFrom(settlements, hotel),
    lagDays,
  );
  const paired = new Set(
    lateRecords(unpaired, fixes).flatMap(({ row, taking }) => [processedIdOf(row), takingIdOf(taking)]),
  );
  const isOwn = (taking: Taking): boolean => !paired.has(takingIdOf(taking));
  return {
    ...matched,
    unsettled: matched.unsettled.filter(isOwn),
    unrecorded: matched.unrecorded.filter((row) => !paired.has(processedIdOf(row))),
  };
}
