// Finds the bills that a supplier sent twice. docs/guides/morning-checks.md gives the rules in words.

import { addDays, daysBetween } from "../../../kernel/dates.ts";
import { money } from "../../../kernel/money.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import { exceptionIdOf, type Finding, firstReportedDate, REPORTED_DAYS } from "./findings.ts";
import {
  describeOtherThings,
  type InvoiceNumber,
  looksAlike,
  readInvoiceNumber,
  supplierKey,
} from "./invoice-names.ts";
import type { Invoice } from "./records.ts";

const SAME_NUMBER_DAYS = 90;
/** Short of a week, even when a weekly bill comes two days early. */
const SAME_AMOUNT_DAYS = 4;
/** So many other close repeats of an amount make it a standing order. */
const STANDING_ORDER_REPEATS = 3;
/** A number on so many bills, each a week or more after the last, names an account and not a bill. */
const ACCOUNT_NUMBER_BILLS = 3;

export interface DuplicateInvoice extends Finding {
  /** The later of the two. */
  readonly invoice: Invoice;
  readonly original: Invoice;
  readonly match: "number" | "amount";
}

interface Bill {
  readonly invoice: Invoice;
  /** Days before the date that is checked. */
  readonly age: number;
  readonly number: InvoiceNumber;
}

interface Repeat {
  readonly bill: Bill;
  readonly original: Bill;
  readonly match: DuplicateInvoice["match"];
}

/** A bill and its first copy share an id, since holding either leaves one to pay. */
export function invoiceExceptionId({ date, supplier, invoiceNumber, copy }: Invoice): string {
  return exceptionIdOf("invoice", date, supplier, invoiceNumber, ...(copy > 2 ? [String(copy)] : []));
}

/** The earliest invoice that a reported one can repeat. */
export function firstComparedDate(date: string): string {
  return addDays(firstReportedDate(date), -SAME_NUMBER_DAYS);
}

/** Oldest first, as things stood on the date. */
export function findDuplicateInvoices(
  invoices: readonly Invoice[],
  date: string,
  currency: string,
): DuplicateInvoice[] {
  const bills = invoices
    .filter((invoice) => invoice.date <= date && invoice.totalMinor !== 0)
    .map((invoice) => ({
      invoice,
      age: daysBetween(invoice.date, date),
      number: readInvoiceNumber(invoice.invoiceNumber),
    }))
    .sort(inOrderOfIssue);
  const alike = Map.groupBy(
    bills,
    ({ invoice }) => `${supplierKey(invoice.supplier)} ${Math.abs(invoice.totalMinor)}`,
  );
  return [...alike.values()]
    .flatMap(uncreditedRepeats)
    .filter(({ bill }) => bill.age < REPORTED_DAYS)
    .sort((a, b) => inOrderOfIssue(a.bill, b.bill))
    .map((repeat) => describe(repeat, currency));
}

/** On one day, a copy has the longer number or the higher one. */
function inOrderOfIssue({ invoice: a }: Bill, { invoice: b }: Bill): number {
  return (
    a.date.localeCompare(b.date) ||
    a.invoiceNumber.length - b.invoiceNumber.length ||
    a.invoiceNumber.localeCompare(b.invoiceNumber)
  );
}

/** Among one supplier's bills and credit notes of one amount. Each credit note undoes one repeat. */
function uncreditedRepeats(alike: readonly Bill[]): Repeat[] {
  const repeats = repeatsAmong(alike.filter(({ invoice }) => invoice.totalMinor > 0));
  for (const credit of alike.filter(({ invoice }) => invoice.totalMinor < 0)) {
    const undone = repeats.findIndex(({ original }) => original.age >= credit.age);
    if (undone !== -1) repeats.splice(undone, 1);
  }
  return repeats;
}

/** A bill is compared with originals only, so that next week's is not taken for a copy of a copy. */
function repeatsAmong(bills: readonly Bill[]): Repeat[] {
  const accountNumbers = accountNumbersAmong(bills);
  const closePairs = closePairsAmong(bills);
  const originals: Bill[] = [];
  const repeats: Repeat[] = [];
  for (const bill of bills) {
    const byNumber = accountNumbers.has(bill.number.characters)
      ? undefined
      : originals.findLast((earlier) => repeatsNumber(bill, earlier));
    const original =
      byNumber ??
      (isStandingOrder(bill, closePairs)
        ? undefined
        : originals.findLast((earlier) => repeatsAmount(bill, earlier)));
    if (original) repeats.push({ bill, original, match: byNumber ? "number" : "amount" });
    else originals.push(bill);
  }
  return repeats;
}

function repeatsNumber(bill: Bill, earlier: Bill): boolean {
  return earlier.age - bill.age <= SAME_NUMBER_DAYS && looksAlike(bill.number, earlier.number);
}

function repeatsAmount(bill: Bill, earlier: Bill): boolean {
  return (
    earlier.age - bill.age <= SAME_AMOUNT_DAYS &&
    !describeOtherThings(bill.invoice.description, earlier.invoice.description)
  );
}

function neighboursIn(bills: readonly Bill[]): [earlier: Bill, later: Bill][] {
  return bills.slice(1).map((bill, index) => [bills[index] as Bill, bill]);
}

function closePairsAmong(bills: readonly Bill[]): Bill[][] {
  return neighboursIn(bills).filter(
    ([earlier, later]) =>
      earlier.age - later.age <= SAME_AMOUNT_DAYS && !looksAlike(earlier.number, later.number),
  );
}

function isStandingOrder(bill: Bill, closePairs: readonly Bill[][]): boolean {
  // A bill is in two pairs at most, so there is no need to look further.
  const pairs = closePairs.slice(0, STANDING_ORDER_REPEATS + 2);
  return pairs.filter((pair) => !pair.includes(bill)).length >= STANDING_ORDER_REPEATS;
}

function accountNumbersAmong(bills: readonly Bill[]): Set<string> {
  const byNumber = [...Map.groupBy(bills, ({ number }) => number.characters)];
  const accounts = byNumber.filter(([, same]) => {
    const intervals = neighboursIn(same).filter(([earlier, later]) => earlier.age - later.age >= 7);
    return intervals.length + 1 >= ACCOUNT_NUMBER_BILLS;
  });
  return new Set(accounts.map(([characters]) => characters));
}

function describe({ bill, original: first, match }: Repeat, currency: string): DuplicateInvoice {
  const { invoice } = bill;
  const original = first.invoice;
  const amount = money(invoice.totalMinor, currency);
  return {
    exceptionId: invoiceExceptionId(invoice),
    amountMinor: invoice.totalMinor,
    description: say`${invoice.supplier} billed ${amount} twice, ${apart(first.age - bill.age)}: invoice ${original.invoiceNumber} of ${original.date}, and invoice ${invoice.invoiceNumber} of ${invoice.date}.`,
    advice: say`Hold the second invoice until the supplier confirms or credits it.`,
    invoice,
    original,
    match,
  };
}

function apart(days: number): Sentence {
  if (days === 0) return say`on one day`;
  return days === 1 ? say`a day apart` : say`${days} days apart`;
}
