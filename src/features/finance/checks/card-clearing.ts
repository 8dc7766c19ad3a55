import { addDays } from "../../../kernel/dates.ts";
import type { Money } from "../../../kernel/money.ts";
import { money } from "../../../kernel/money.ts";
import { say } from "../../../kernel/sentence.ts";
import {
  bankLineFor,
  type Dated,
  isCardMovement,
  matchTakings,
  processedFrom,
  takingsFrom,
  unbankedPayouts,
} from "../rules/card-clearing.ts";
import {
  type CardFinding,
  unbankedFinding,
  unrecordedFinding,
  unsettledFinding,
} from "../rules/card-findings.ts";
import { lastClosedDate } from "../rules/findings.ts";
import { sumOf, totalOf } from "../rules/sums.ts";
import { ChartOfAccounts, Finance } from "../store/feeds.ts";
import { lessLateRecords } from "./late-records.ts";
import type { MorningCheck } from "./morning-check.ts";

export interface CardTotals {
  readonly takenMinor: number;
  readonly processedMinor: number;
  /** Taken on the day, not yet in the processor's report, and not yet late. */
  readonly inTransitMinor: number;
  readonly feesMinor: number;
}

/** What never arrived stays an exception for so many days after it was due. */
const CARRIED_DAYS = 14;

export const cardClearing: MorningCheck<CardFinding, CardTotals> = {
  name: "card_clearing",
  feeds: ["pos_checks", "settlements"],

  async examine({ hotel, date }, { scope, now }) {
    const lagDays = hotel.settlementLagDays;
    const finance = new Finance(scope, hotel);
    const firstCarried = addDays(date, -lagDays - CARRIED_DAYS);
    // Far enough each way that whatever is judged below can find its partner.
    const days = { from: addDays(firstCarried, -lagDays - 1), to: addDays(date, lagDays + 2) };
    const [payments, postings, settlements, bankLines, chart] = await Promise.all([
      finance.posPayments(days, "card"),
      finance.postings(days, "payment"),
      finance.settlements(days),
      finance.bankLines(days),
      new ChartOfAccounts(scope).all(),
    ]);
    const processed = processedFrom(settlements, hotel);
    const matched = matchTakings(takingsFrom(payments, postings, hotel), processed, lagDays);
    const { taken, unsettled, unrecorded } = await lessLateRecords(matched, days, hotel, scope);
    const isOfDay = (item: Dated): boolean => item.date === date;
    const ofDay = processed.filter(isOfDay);
    if (!taken.some(isOfDay) && !ofDay.some(isCardMovement))
      return say`Not checked: no card payment is recorded on ${date}.`;
    if (!processed.some((row) => row.date >= date && isCardMovement(row))) {
      return say`Not checked: the processor has reported nothing since ${date}.`;
    }

    const lastDue = addDays(lastClosedDate(now, hotel), -lagDays);
    const reportsBegin = processed[0]?.date ?? date;
    const isLate = (item: Dated): boolean =>
      item.date <= lastDue &&
      (isOfDay(item) || (item.date < date && item.date >= firstCarried && item.date >= reportsBegin));
    const books = { hotel, chart };
    const findings = [
      ...unrecorded
        .filter(isOfDay)
        .map((row) => unrecordedFinding(row, bankLineFor(row, bankLines, lagDays), books)),
      ...unsettled.filter(isLate).map((taking) => unsettledFinding(taking, lagDays, books)),
      ...unbankedPayouts(processed, bankLines, lagDays)
        .filter(isLate)
        .map((payout) => unbankedFinding(payout, lagDays, books)),
    ];
    const totals = {
      takenMinor: totalOf(taken.filter(isOfDay)),
      processedMinor: totalOf(ofDay.filter(isCardMovement)),
      inTransitMinor: totalOf(unsettled.filter((taking) => isOfDay(taking) && !isLate(taking))),
      feesMinor: sumOf(ofDay, (row) => row.feeMinor - (row.type === "fee" ? row.grossMinor : 0)),
    };
    const format = (amountMinor: number): Money => money(amountMinor, hotel.currency);
    const inTransit =
      totals.inTransitMinor === 0
        ? say``
        : say` ${format(totals.inTransitMinor)} is in transit and not yet late.`;
    const summary = say`Card takings are ${format(totals.takenMinor)}, and the processor reports ${format(totals.processedMinor)} before fees.${inTransit}`;
    return { findings, summary, totals };
  },
};
