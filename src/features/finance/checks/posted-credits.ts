import { addDays } from "../../../kernel/dates.ts";
import { say } from "../../../kernel/sentence.ts";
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

  async examine({ hotel, date }, { scope }) {
    const finance = new Finance(scope, hotel);
    // A credit from before the postings begin cannot be judged.
    const [from, ofDay] = await Promise.all([
      finance.firstPostingDate({ from: firstReportedDate(date), to: date }),
      finance.firstPostingDate({ from: date, to: date }),
    ]);
    if (from === undefined || ofDay === undefined)
      return say`Not checked: the PMS has no posting on ${date}.`;
    const granted = await finance.grantedCredits({ from, to: date });
    const references = granted.flatMap(({ requestId, reference, undoneAs }) => [
      requestId,
      reference ?? requestId,
      ...undoneAs,
    ]);
    const days = { from, to: addDays(date, LATE_POSTING_DAYS) };
    const postings = granted.length > 0 ? await finance.creditPostings(days, references) : [];
    return {
      findings: findCreditGaps(granted, postings, hotel.currency),
      summary: say`Credits granted since ${from}, each compared with the folios: ${granted.length}.`,
      totals: { from, count: granted.length, grantedMinor: sumOf(granted, owedMinor) },
    };
  },
};
