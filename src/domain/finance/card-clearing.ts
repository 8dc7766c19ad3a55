// Matches card takings against the processor's report, gross against gross. docs/morning-checks.md gives the rules in words.
import { addDays, businessDate } from "../dates.ts";
import { businessDateOf, checkNumbersIn, isNamedIn, numberKey, paidMinor } from "./pos-checks.ts";
import type { BankLine, PosPayment, Posting, Settlement } from "./records.ts";
import { totalOf } from "./sums.ts";

const CARD_WORDS =
  /\b(card|visa|master ?card|mc|amex|american express|diners|maestro|union ?pay|jcb|discover)\b/i;
const NOT_A_BANK_CARD = /\b(gift|voucher|loyalty)\b/i;

/** Money on a business date. Towards the hotel is positive. */
interface Dated {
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
}

export type Processed = Settlement & Dated;

interface Clock {
  readonly timeZone: string;
  readonly dayCutoff: string;
}

export function takingsFrom(
  payments: readonly PosPayment[],
  postings: readonly Posting[],
  { dayCutoff }: Clock,
): Taking[] {
  const atTills = payments
    .filter(({ tender }) => tender === "card")
    .map((payment) => ({
      date: businessDateOf(payment, dayCutoff),
      amountMinor: paidMinor(payment),
      place: payment.outlet,
      number: payment.checkNumber,
      part: payment.part,
    }));
  // Some tills copy their card checks into the PMS.
  const tillChecks = new Set(atTills.map(({ date, number }) => `${date} ${numberKey(number)}`));
  const atDesk = postings
    .filter(isCardPayment)
    .filter(
      (posting) => !checkNumbersIn(posting).some((number) => tillChecks.has(`${posting.date} ${number}`)),
    )
    .map(({ date, amountMinor, postingId }) => ({
      date,
      amountMinor: -amountMinor,
      place: "Front desk",
      number: postingId,
      part: 1,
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

/** What finds no partner on either side. */
export function matchTakings(
  takings: readonly Taking[],
  processed: readonly Processed[],
  lagDays: number,
): { unsettled: Taking[]; unrecorded: Processed[] } {
  const movements = processed.filter(isCardMovement);
  // No till records a chargeback, so it must not stand in for a refund.
  const open = new Set(movements.filter(({ type }) => type !== "chargeback"));
  const unsettled = settleAsBatches(pairByAmount(takings, open, lagDays), open, lagDays);
  return { unsettled, unrecorded: movements.filter((row) => row.type === "chargeback" || open.has(row)) };
}

/** Payouts that no bank line shows, among those whose days the statement covers. */
export function unbankedPayouts(
  processed: readonly Processed[],
  lines: readonly BankLine[],
  lagDays: number,
): Processed[] {
  const payouts = processed
    .filter(({ type }) => type === "payout")
    .map((payout) => ({ date: payout.date, amountMinor: -payout.amountMinor, payout }));
  const isCovered = ({ date }: Dated): boolean =>
    lines.some((line) => line.date <= date) && lines.some((line) => line.date >= addDays(date, lagDays));
  return pairByAmount(payouts, new Set(lines), lagDays)
    .filter(isCovered)
    .map(({ payout }) => payout);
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

function isCardPayment({ type, code, description }: Posting): boolean {
  const words = `${code ?? ""} ${description ?? ""}`;
  return type === "payment" && CARD_WORDS.test(words) && !NOT_A_BANK_CARD.test(words);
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
