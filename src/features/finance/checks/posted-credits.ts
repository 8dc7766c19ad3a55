import { addDays } from "../../../kernel/dates.ts";
import { say } from "../../../kernel/sentence.ts";
import { daysOf, holesIn, inRuns, noData } from "../rules/coverage.ts";
import { type CreditFinding, findCreditGaps, owedMinor } from "../rules/credit-gaps.ts";
import { firstReportedDate } from "../rules/findings.ts";
import { LATE_POSTING_DAYS } from "../rules/room-charges.ts";
import { sumOf } from "../rules/sums.ts";
import { Finance } from "../store/feeds.ts";
import type { MorningCheck } from "./morning-check.ts";

export interface CreditTotals {
  readonly from: string;
  readonly count: number;
  readonly grantedMinor: number;
}

export const credits: MorningCheck<CreditFinding, CreditTotals> = {
  name: "credits",
  feeds: ["postings"],
  reads: ({ date }) => [{ feed: "postings", from: firstReportedDate(date), to: date }],

  async examine({ hotel, date }, { scope }, coverage) {
    const finance = new Finance(scope, hotel);
    const posted = daysOf(coverage, "postings");
    const [begin = date] = posted;
    if (!posted.includes(date)) return say`Not checked: the PMS has no posting on ${date}.`;
    const from = firstReportedDate(date);
    const granted = await finance.grantedCredits({ from, to: date });
    const references = granted.flatMap(({ requestId, reference, undoneAs }) => [
      requestId,
      reference ?? requestId,
      ...undoneAs,
    ]);
    const days = { from, to: addDays(date, LATE_POSTING_DAYS) };
    const postings = granted.length > 0 ? await finance.creditPostings(days, references) : [];
    // A credit from before the postings begin may be on a folio that was never imported.
    const { findings = [], unknown = [] } = Object.groupBy(
      findCreditGaps(granted, postings, hotel.currency),
      ({ credit, postedMinor }) => (credit.grantedOn < begin && postedMinor === 0 ? "unknown" : "findings"),
    );
    const early = inRuns(unknown.map(({ credit }) => credit.grantedOn));
    const holes = holesIn(posted).filter((day) => granted.some(({ grantedOn }) => grantedOn <= day));
    return {
      findings,
      gaps: [
        ...(unknown.length > 0 ? [noData(say`credits granted on ${early}, before the postings begin.`)] : []),
        ...(holes.length > 0
          ? [noData(say`credits posted on ${inRuns(holes)}, for which postings has nothing.`)]
          : []),
      ],
      summary: say`Credits granted since ${from}, each compared with the folios: ${granted.length}.`,
      totals: { from, count: granted.length, grantedMinor: sumOf(granted, owedMinor) },
    };
  },
};
