// How each check examines a run of days at once, in as many queries as it needs for one.

import type { ToolContext } from "../../../engine/tools/define.ts";
import { addDays, datesEndingOn, daysBetween, monthOf } from "../../../kernel/dates.ts";
import type { Property } from "../../hotels/index.ts";
import {
  bankLineFor,
  type Dated,
  isCardMovement,
  matchTakings,
  processedFrom,
  takingsFrom,
  unbankedPayouts,
} from "../rules/card-clearing.ts";
import { unbankedFinding, unrecordedFinding, unsettledFinding } from "../rules/card-findings.ts";
import { type CheckName, type Finding, lastClosedDate } from "../rules/findings.ts";
import { businessDateOf } from "../rules/pos-checks.ts";
import { findingOn } from "../rules/room-charge-findings.ts";
import { LATE_POSTING_DAYS, matchRoomChecks } from "../rules/room-charges.ts";
import { type Days, Finance } from "../store/feeds.ts";
import { adSpend } from "./ad-spend.ts";
import type { MorningCheck } from "./morning-check.ts";
import { credits } from "./posted-credits.ts";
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
  readonly checked: readonly string[];
}

export interface LookBack {
  /** Set where a date's own result covers the days before it, so that only a date without one looks back. */
  readonly isCumulative?: true;
  examine(hotel: Property, days: Days, context: ToolContext): Promise<Sighting>;
}

const roomChargesOver: LookBack = {
  async examine(hotel, { from, to }, { scope }) {
    const finance = new Finance(scope, hotel);
    const [payments, postings] = await Promise.all([
      finance.posPayments({ from: addDays(from, -1), to: addDays(to, LATE_POSTING_DAYS + 1) }),
      finance.postings({ from, to: addDays(to, LATE_POSTING_DAYS) }),
    ]);
    const traded = new Set(payments.map((payment) => businessDateOf(payment, hotel.dayCutoff)));
    const posted = new Set(postings.map(({ date }) => date));
    const checked = datesOf({ from, to }).filter((date) => traded.has(date) && posted.has(date));
    const findings = matchRoomChecks(payments, postings, hotel.dayCutoff)
      .filter(({ date }) => checked.includes(date))
      .flatMap((check) => findingOn(check, hotel) ?? [])
      .map((finding) => ({ ...finding, since: finding.check.date, listedOn: finding.check.date }));
    return { findings, checked };
  },
};

const cardClearingOver: LookBack = {
  async examine(hotel, { from, to }, { scope, now }) {
    const lagDays = hotel.settlementLagDays;
    const finance = new Finance(scope, hotel);
    const read = { from: addDays(from, -2 * lagDays - 1), to: addDays(to, lagDays + 2) };
    const [payments, postings, settlements, bankLines] = await Promise.all([
      finance.posPayments(read, "card"),
      finance.postings(read, "payment"),
      finance.settlements(read),
      finance.bankLines(read),
    ]);
    const processed = processedFrom(settlements, hotel);
    const takings = takingsFrom(payments, postings, hotel);
    const { taken, unsettled, unrecorded } = matchTakings(takings, processed, lagDays);
    const reported = [...new Set(processed.filter(isCardMovement).map(({ date }) => date))];
    const traded = new Set([...reported, ...taken.map(({ date }) => date)]);
    const checked = datesOf({ from, to }).filter(
      (date) => traded.has(date) && reported.some((day) => day >= date && day <= addDays(date, lagDays + 2)),
    );

    const lastDue = addDays(lastClosedDate(now, hotel), -lagDays);
    const isLate = ({ date }: Dated): boolean => date >= from && date <= lastDue;
    // The fix is worked out on the date's own page, so no accounts are needed here.
    const books = { hotel, chart: [] };
    const findings = [
      ...unrecorded
        .filter(({ date }) => checked.includes(date))
        .map((row) => unrecordedFinding(row, bankLineFor(row, bankLines, lagDays), books)),
      ...unsettled
        .filter((taking) => isLate(taking) && checked.includes(taking.date))
        .map((taking) => unsettledFinding(taking, lagDays, books)),
      ...unbankedPayouts(processed, bankLines, lagDays)
        .filter(isLate)
        .map((payout) => unbankedFinding(payout, lagDays, books)),
    ].flatMap((finding) => {
      const listedOn = checked.find((date) => date >= finding.date);
      return listedOn === undefined ? [] : [{ ...finding, since: finding.date, listedOn }];
    });
    return { findings, checked };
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
      const examination = await check.examine({ hotel, date }, context);
      if (!("findings" in examination)) return { findings: [], checked: [] };
      const first = firstOf(examination.totals, date);
      return {
        findings: examination.findings
          .map((finding) => ({ ...finding, since: sinceOf(finding, date), listedOn: date }))
          .filter(({ since }) => since >= from),
        checked: datesOf({ from, to: date }).filter((day) => day >= first),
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

function datesOf({ from, to }: Days): string[] {
  return datesEndingOn(to, daysBetween(from, to) + 1);
}
