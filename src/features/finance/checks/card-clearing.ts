import type { ToolContext } from "../../../engine/tools/define.ts";
import { addDays } from "../../../kernel/dates.ts";
import type { Money } from "../../../kernel/money.ts";
import { money } from "../../../kernel/money.ts";
import { joinSentences, type Sentence, say } from "../../../kernel/sentence.ts";
import {
  bankLineFor,
  type Dated,
  isCardMovement,
  statementCovers,
  unbankedPayouts,
} from "../rules/card-clearing.ts";
import {
  type CardFinding,
  processedIdOf,
  takingIdOf,
  unbankedFinding,
  unrecordedFinding,
  unsettledFinding,
} from "../rules/card-findings.ts";
import { reopenedNote } from "../rules/closings.ts";
import type { Coverage } from "../rules/coverage.ts";
import { lastClosedDate } from "../rules/findings.ts";
import { sumOf, totalOf } from "../rules/sums.ts";
import { type CardBooks, firstCarriedDate, readCardBooks } from "./card-books.ts";
import {
  bankGaps,
  hasCurrentStatement,
  processorGaps,
  tillGaps,
  unreportedDays,
  withEarlierDaysWeighed,
} from "./card-gaps.ts";
import { coverageOf } from "./coverage.ts";
import type { Examination, HotelDay, MorningCheck } from "./morning-check.ts";

export interface CardTotals {
  readonly takenMinor: number;
  readonly processedMinor: number;
  /** Taken on the day, not yet in the processor's report, and not yet late. */
  readonly inTransitMinor: number;
  /** The same, of the days before. */
  readonly earlierInTransitMinor: number;
  /** Paid out by the processor, not yet on the bank statement, and not yet late. */
  readonly payoutsInTransitMinor: number;
  readonly feesMinor: number;
}

export const cardClearing: MorningCheck<CardFinding, CardTotals> = {
  name: "card_clearing",
  feeds: ["pos_checks", "settlements"],
  reads({ hotel, date }) {
    const from = firstCarriedDate({ hotel, date });
    const to = addDays(date, hotel.settlementLagDays);
    return [
      { feed: "pos_checks", from, to: date },
      { feed: "postings", from, to: date },
      { feed: "settlements", from, to },
      { feed: "bank_lines", from, to },
    ];
  },

  async examine(day, { scope, now }, coverage) {
    const books = await readCardBooks(day.hotel, { from: day.date, to: day.date }, scope);
    return examineCards(day, books, coverage, now);
  },
};

export function examineCards(
  day: HotelDay,
  { taken, unsettled, unrecorded, reopened, processed, bankLines, chart }: CardBooks,
  coverage: Coverage,
  now: string,
): Examination<CardFinding, CardTotals> | Sentence {
  const { hotel, date } = day;
  const lagDays = hotel.settlementLagDays;
  const firstCarried = firstCarriedDate(day);
  const isOfDay = (item: Dated): boolean => item.date === date;
  const ofDay = processed.filter(isOfDay);
  if (!taken.some(isOfDay) && !ofDay.some(isCardMovement))
    return say`Not checked: no card payment is recorded on ${date}.`;
  if (!processed.some((row) => row.date >= date && isCardMovement(row))) {
    return say`Not checked: the processor has reported nothing since ${date}.`;
  }

  const lastDue = addDays(lastClosedDate(now, hotel), -lagDays);
  const reportsBegin = processed[0]?.date ?? date;
  const isLate = (item: Dated): boolean => item.date <= lastDue;
  const isJudged = (item: Dated): boolean =>
    isOfDay(item) || (item.date < date && item.date >= firstCarried && item.date >= reportsBegin);
  const takings = Object.groupBy(unsettled.filter(isJudged), (taking) => {
    if (isLate(taking)) return "late";
    return unreportedDays(taking, coverage, day).length > 0 ? "unknown" : "inTransit";
  });
  const payouts = Object.groupBy(
    unbankedPayouts(processed, bankLines, lagDays).filter(isJudged),
    (payout) => {
      if (isLate(payout)) return statementCovers(payout, bankLines, lagDays) ? "late" : "unknown";
      return hasCurrentStatement(coverage, day) ? "inTransit" : "unknown";
    },
  );
  const atTills = tillGaps(coverage, day);
  const books = { hotel, chart };
  const findings = [
    ...unrecorded
      .filter((row) => isOfDay(row) && (atTills.length === 0 || row.type === "chargeback"))
      .map((row) => unrecordedFinding(row, bankLineFor(row, bankLines, lagDays), books))
      .map((found) => withEarlierDaysWeighed(found, coverage, day)),
    ...(takings.late ?? []).map((taking) => unsettledFinding(taking, lagDays, books)),
    ...(payouts.late ?? []).map((payout) => unbankedFinding(payout, lagDays, books)),
  ];
  const gaps = [
    ...atTills,
    ...processorGaps(takings.unknown ?? [], coverage, day),
    ...bankGaps(payouts.unknown ?? [], day),
  ];
  const { inTransit = [] } = takings;
  const totals = {
    takenMinor: totalOf(taken.filter(isOfDay)),
    processedMinor: totalOf(ofDay.filter(isCardMovement)),
    inTransitMinor: totalOf(inTransit.filter(isOfDay)),
    earlierInTransitMinor: totalOf(inTransit.filter((taking) => !isOfDay(taking))),
    payoutsInTransitMinor: sumOf(payouts.inTransit ?? [], (payout) => -payout.amountMinor),
    feesMinor: sumOf(ofDay, (row) => row.feeMinor - (row.type === "fee" ? row.grossMinor : 0)),
  };
  const note = reopenedNote(reopened.filter(isOfDay).map(({ number }) => number));
  return { findings, summary: say`${summaryOf(totals, hotel.currency)}${note}`, totals, gaps };
}

/** Whether the feeds show that an exception is over. One that they cannot judge is not. */
export async function hasCleared(exceptionId: string, day: HotelDay, context: ToolContext): Promise<boolean> {
  const { hotel, date } = day;
  const books = await readCardBooks(hotel, { from: date, to: date }, context.scope);
  const { taken, unsettled, unrecorded, processed, bankLines } = books;
  const unbanked = unbankedPayouts(processed, bankLines, hotel.settlementLagDays);
  const unpaired = [...unsettled.map(takingIdOf), ...[...unrecorded, ...unbanked].map(processedIdOf)];
  if (unpaired.includes(exceptionId)) return false;
  if ([...taken.map(takingIdOf), ...processed.map(processedIdOf)].includes(exceptionId)) return true;
  // Its own row is gone. That is a void only if no file is missing.
  const examination = examineCards(day, books, await coverageOf(cardClearing, day, context), context.now);
  return "findings" in examination && !examination.gaps?.length;
}

function summaryOf(totals: CardTotals, currency: string): Sentence {
  const format = (amountMinor: number): Money => money(amountMinor, currency);
  const inTransit = (amountMinor: number, what: Sentence): Sentence =>
    amountMinor === 0 ? say`` : say` ${format(amountMinor)} ${what} and not yet late.`;
  return joinSentences(
    [
      say`Card takings are ${format(totals.takenMinor)}, and the processor reports ${format(totals.processedMinor)} before fees.`,
      inTransit(totals.inTransitMinor, say`is in transit`),
      inTransit(totals.earlierInTransitMinor, say`from earlier days is in transit`),
      inTransit(totals.payoutsInTransitMinor, say`of payouts is in transit to the bank`),
    ],
    "",
  );
}
