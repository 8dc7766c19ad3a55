// Matches card takings against the processor's report, gross against gross. docs/guides/morning-checks.md gives the rules in words.
import { addDays, businessDate } from "../../../kernel/dates.ts";
import type { Property } from "../../hotels/index.ts";
import { replacedClosings } from "./closings.ts";
import { CARD_WORDS, NOT_A_BANK_CARD } from "./line-words.ts";
import {
  businessDateOf,
  checkNumbersIn,
  isNamedIn,
  labelledCheckIn,
  numberKey,
  paidMinor,
} from "./pos-checks.ts";
import type { BankLine, PosPayment, Posting, Settlement } from "./records.ts";
import { totalOf } from "./sums.ts";

/** Money on a business date. Towards the hotel is positive. */
export interface Dated {
  readonly date: string;
  readonly amountMinor: number;
}

/** A card payment or refund that the hotel recorded, at a till or at the desk. */
export interface Taking extends Dated {
  /** The outlet, or "Front desk". */
  readonly place: string;
  /** The check's number or the posting's id. */
  readonly number: string;
  readonly part: number;
  /** False for a desk payment whose line does not say how it was paid. It counts only if the processor has it. */
  readonly isCard: boolean;
  /** Its check was closed again later, for another amount. */
  readonly mayBeReplaced?: boolean;
}

export type Processed = Settlement & Dated;

type Clock = Pick<Property, "timeZone" | "dayCutoff">;

export function takingsFrom(
  payments: readonly PosPayment[],
  postings: readonly Posting[],
  { dayCutoff }: Clock,
): Taking[] {
  const byCard = payments.filter(({ tender }) => tender === "card");
  const checks = Map.groupBy(byCard, (payment) =>
    [businessDateOf(payment, dayCutoff), payment.outlet, payment.checkNumber].join("\n"),
  );
  const replaced = new Set([...checks.values()].flatMap(replacedClosings));
  const atTills = byCard.map((payment) => ({
    date: businessDateOf(payment, dayCutoff),
    amountMinor: paidMinor(payment),
    place: payment.outlet,
    number: payment.checkNumber,
    part: payment.part,
    isCard: true,
    mayBeReplaced: replaced.has(payment),
  }));
  // Some tills copy their card checks into the PMS.
  const byCheck = Map.groupBy(atTills, ({ date, number }) => `${date} ${numberKey(number)}`);
  const isCopy = (posting: Posting): boolean =>
    checkNumbersIn(posting)
      .flatMap((number) => byCheck.get(`${posting.date} ${number}`) ?? [])
      .some(
        ({ amountMinor }) => amountMinor === -posting.amountMinor || labelledCheckIn(posting) !== undefined,
      );
  const atDesk = postings
    .filter(
      (posting) => posting.type === "payment" && !NOT_A_BANK_CARD.test(wordsOf(posting)) && !isCopy(posting),
    )
    .map((posting) => ({
      date: posting.date,
      amountMinor: -posting.amountMinor,
      place: "Front desk",
      number: posting.postingId,
      part: 1,
      isCard: CARD_WORDS.test(wordsOf(posting)),
    }));
  return [...atTills, ...atDesk].filter(({ amountMinor }) => amountMinor !== 0);
}

export function processedFrom(settlements: readonly Settlement[], clock: Clock): Processed[] {
  return settlements.map((row) => ({
    ...row,
    date: businessDate(row.occurredAt, clock),
    amountMinor: row.grossMinor,
  }));
}

/** Sales, refunds and chargebacks. Fees and payouts stand among them in a report, and are no takings. */
export function isCardMovement({ type, amountMinor }: Processed): boolean {
  return type !== "fee" && type !== "payout" && amountMinor !== 0;
}

/** All that was taken by card, and what finds no partner on either side. */
export function matchTakings(
  takings: readonly Taking[],
  processed: readonly Processed[],
  lagDays: number,
): { taken: Taking[]; unsettled: Taking[]; unrecorded: Processed[]; reopened: Taking[] } {
  const movements = processed.filter(isCardMovement);
  // No till records a chargeback, so it must not stand in for a refund.
  const open = new Set(movements.filter(({ type }) => type !== "chargeback"));
  const { sure = [], unsure = [] } = Object.groupBy(takings, ({ isCard }) => (isCard ? "sure" : "unsure"));
  const unpaired = pairByAmount(sure, open, lagDays);
  const paidOtherwise = new Set(pairByAmount(unsure, open, lagDays));
  const left = settleAsBatches(unpaired, open, lagDays);
  const isOfCheck = (one: Taking, other: Taking): boolean =>
    one.date === other.date && one.place === other.place && one.number === other.number;
  // An earlier closing was replaced only if the processor has the last one.
  const reopened = left.filter(
    (taking) =>
      taking.mayBeReplaced && left.every((other) => other.mayBeReplaced || !isOfCheck(taking, other)),
  );
  return {
    taken: takings.filter((taking) => !paidOtherwise.has(taking) && !reopened.includes(taking)),
    unsettled: left.filter((taking) => !reopened.includes(taking)),
    reopened,
    unrecorded: movements.filter((row) => row.type === "chargeback" || open.has(row)),
  };
}

/** Payouts that no bank line shows. */
export function unbankedPayouts(
  processed: readonly Processed[],
  lines: readonly BankLine[],
  lagDays: number,
): Processed[] {
  const payouts = processed
    .filter(({ type }) => type === "payout")
    .map((payout) => ({ date: payout.date, amountMinor: -payout.amountMinor, payout }));
  return pairByAmount(payouts, new Set(lines), lagDays).map(({ payout }) => payout);
}

/** Whether the statement runs from a payout's day to the last on which it could arrive. */
export function statementCovers({ date }: Dated, lines: readonly BankLine[], lagDays: number): boolean {
  return lines.some((line) => line.date <= date) && lines.some((line) => line.date >= addDays(date, lagDays));
}

/** The line that names the row's batch or id, or else one for the same amount. */
export function bankLineFor(
  row: Processed,
  lines: readonly BankLine[],
  lagDays: number,
): BankLine | undefined {
  const near = lines.filter(({ date }) => date >= row.date && date <= addDays(row.date, lagDays));
  const naming = (name: string | null): BankLine | undefined =>
    name === null ? undefined : near.find((line) => isNamedIn(name, line.reference, line.description));
  return (
    naming(row.transactionId) ??
    naming(row.batch) ??
    near.find((line) => line.amountMinor === row.amountMinor)
  );
}

function wordsOf({ code, description, reference }: Posting): string {
  return [code, description, reference].join(" ");
}

/** Takes each partner out of `open`, and gives back what has none. Same-day pairs come first. */
function pairByAmount<Sent extends Dated>(sent: readonly Sent[], open: Set<Dated>, lagDays: number): Sent[] {
  const byAmount = Map.groupBy(open, ({ amountMinor }) => amountMinor);
  const takePartner = (item: Sent, days: number): boolean => {
    const last = addDays(item.date, days);
    const partner = byAmount
      .get(item.amountMinor)
      ?.find((other) => open.has(other) && other.date >= item.date && other.date <= last);
    return partner !== undefined && open.delete(partner);
  };
  return sent
    .filter((item) => !takePartner(item, 0))
    .sort((a, b) => a.date.localeCompare(b.date))
    .filter((item) => !takePartner(item, lagDays));
}

/** Some processors report a day's takings as one row or a few, and some checks are paid together. */
function settleAsBatches(takings: readonly Taking[], open: Set<Processed>, lagDays: number): Taking[] {
  const settlesTogether = ([date, ofDay]: [string, Taking[]]): boolean => {
    const days = Map.groupBy(open, (row) => row.date);
    const batch = [...days].find(
      ([day, rows]) => day >= date && day <= addDays(date, lagDays) && totalOf(rows) === totalOf(ofDay),
    );
    for (const row of batch?.[1] ?? []) open.delete(row);
    return batch !== undefined || totalOf(ofDay) === 0;
  };
  return [...Map.groupBy(takings, ({ date }) => date)]
    .filter((day) => !settlesTogether(day))
    .flatMap(([, ofDay]) => ofDay);
}
