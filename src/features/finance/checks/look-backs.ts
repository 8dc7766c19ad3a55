// How each check examines a run of days at once, in as many queries as it needs for one.

import type { ToolContext } from "../../../engine/tools/define.ts";
import { monthOf } from "../../../kernel/dates.ts";
import type { Property } from "../../hotels/index.ts";
import { datesIn } from "../rules/coverage.ts";
import type { CheckName, Finding } from "../rules/findings.ts";
import type { Days } from "../store/feeds.ts";
import { adSpend } from "./ad-spend.ts";
import { booksFor, readCardBooks } from "./card-books.ts";
import { cardClearing, examineCards } from "./card-clearing.ts";
import { coverageOf, coverageOver, importGap } from "./coverage.ts";
import type { MorningCheck } from "./morning-check.ts";
import { credits } from "./posted-credits.ts";
import { findingsAmong, roomChecksOver } from "./room-charges.ts";
import { supplierInvoices } from "./supplier-invoices.ts";

export interface EarlierFinding extends Finding {
  /** The business date that it arose on. */
  readonly since: string;
  /** A date whose check lists it, with its fix. */
  readonly listedOn: string;
}

export interface Sighting {
  readonly findings: readonly EarlierFinding[];
  /** The dates that had something to compare, oldest first. */
  readonly examined: readonly string[];
  /** Those of them with nothing left unchecked. */
  readonly checked: readonly string[];
}

export interface LookBack {
  /** Set where a date's own result covers the days before it, so that only a date without one looks back. */
  readonly isCumulative?: true;
  examine(hotel: Property, days: Days, context: ToolContext): Promise<Sighting>;
}

const roomChargesOver: LookBack = {
  async examine(hotel, days, context) {
    const checksOn = await roomChecksOver(hotel, days, context);
    const checked = datesIn(days).filter((date) => Array.isArray(checksOn(date)));
    const checks = checked.map(checksOn).filter((each) => Array.isArray(each));
    const findings = (await findingsAmong(checks.flat(), hotel, context)).map((finding) => ({
      ...finding,
      since: finding.check.date,
      listedOn: finding.check.date,
    }));
    return { findings, examined: checked, checked };
  },
};

const cardClearingOver: LookBack = {
  async examine(hotel, days, context) {
    const [books, coverageOn] = await Promise.all([
      readCardBooks(hotel, days, context.scope),
      coverageOver(cardClearing, hotel, days, context),
    ]);
    const results = datesIn(days).flatMap((date) => {
      const day = { hotel, date };
      const coverage = coverageOn(date);
      if (importGap(cardClearing.feeds, coverage, day)) return [];
      const examination = examineCards(day, booksFor(day, books), coverage, context.now);
      return "findings" in examination ? { ...examination, date } : [];
    });
    const listings = results.flatMap(({ findings, date }) =>
      findings.map((finding) => ({ ...finding, since: finding.date, listedOn: date })),
    );
    // What is late is listed on many days, and counts on the first.
    const byId = Map.groupBy(listings, ({ exceptionId }) => exceptionId);
    return {
      findings: [...byId.values()].flatMap(([first]) => (first && first.since >= days.from ? first : [])),
      examined: results.map(({ date }) => date),
      checked: results.filter(({ gaps = [] }) => gaps.length === 0).map(({ date }) => date),
    };
  },
};

/** The check's own result on the last of the days, which reaches back to `firstOf` its totals. */
function cumulative<Found extends Finding, Totals>(
  check: MorningCheck<Found, Totals>,
  sinceOf: (finding: Found, date: string) => string,
  firstOf: (totals: Totals, date: string) => string,
): LookBack {
  return {
    isCumulative: true,
    async examine(hotel, { from, to: date }, context) {
      const day = { hotel, date };
      const examination = await check.examine(day, context, await coverageOf(check, day, context));
      if (!("findings" in examination)) return { findings: [], examined: [], checked: [] };
      const first = firstOf(examination.totals, date);
      const examined = datesIn({ from, to: date }).filter((each) => each >= first);
      return {
        findings: examination.findings
          .map((finding) => ({ ...finding, since: sinceOf(finding, date), listedOn: date }))
          .filter(({ since }) => since >= from),
        examined,
        checked: examination.gaps?.length ? [] : examined,
      };
    },
  };
}

export const LOOK_BACKS: Readonly<Record<CheckName, LookBack>> = {
  room_charges: roomChargesOver,
  card_clearing: cardClearingOver,
  supplier_invoices: cumulative(
    supplierInvoices,
    ({ invoice }) => invoice.date,
    ({ from }) => from,
  ),
  ad_spend: cumulative(
    adSpend,
    (_, date) => date,
    (_, date) => `${monthOf(date)}-01`,
  ),
  credits: cumulative(
    credits,
    ({ credit }) => credit.grantedOn,
    ({ from }) => from,
  ),
};
