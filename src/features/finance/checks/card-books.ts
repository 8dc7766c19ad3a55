// The card rows of a run of days, read and matched once, for the daily check and its look back alike.

import type { Scope } from "../../../engine/store/scope.ts";
import { addDays } from "../../../kernel/dates.ts";
import type { Property } from "../../hotels/index.ts";
import { matchTakings, type Processed, processedFrom, takingsFrom } from "../rules/card-clearing.ts";
import type { Account, BankLine } from "../rules/records.ts";
import { ChartOfAccounts, type Days, Finance } from "../store/feeds.ts";
import { lessLateRecords } from "./late-records.ts";
import type { HotelDay } from "./morning-check.ts";

/** What never arrived stays an exception for so many days after it was due. */
const CARRIED_DAYS = 14;

export interface CardBooks extends ReturnType<typeof matchTakings> {
  readonly processed: readonly Processed[];
  readonly bankLines: readonly BankLine[];
  readonly chart: readonly Account[];
}

export function firstCarriedDate({ hotel, date }: HotelDay): string {
  return addDays(date, -hotel.settlementLagDays - CARRIED_DAYS);
}

export async function readCardBooks(hotel: Property, judged: Days, scope: Scope): Promise<CardBooks> {
  const finance = new Finance(scope, hotel);
  const days = daysAround(hotel, judged);
  const [payments, postings, settlements, bankLines, chart] = await Promise.all([
    finance.posPayments(days, "card"),
    finance.postings(days, "payment"),
    finance.settlements(days),
    finance.bankLines(days),
    new ChartOfAccounts(scope).all(),
  ]);
  const processed = processedFrom(settlements, hotel);
  const matched = matchTakings(takingsFrom(payments, postings, hotel), processed, hotel.settlementLagDays);
  return { ...(await lessLateRecords(matched, days, hotel, scope)), processed, bankLines, chart };
}

/** Keeps the processor's and the bank's rows that the date's own check reads. */
export function booksFor({ hotel, date }: HotelDay, books: CardBooks): CardBooks {
  const { from, to } = daysAround(hotel, { from: date, to: date });
  const isRead = (day: string): boolean => day >= from && day <= to;
  return {
    ...books,
    processed: books.processed.filter(({ occurredAt }) => isRead(occurredAt.slice(0, 10))),
    bankLines: books.bankLines.filter((line) => isRead(line.date)),
  };
}

/** Far enough each way that whatever is judged can find its partner. */
function daysAround(hotel: Property, { from, to }: Days): Days {
  const lagDays = hotel.settlementLagDays;
  return {
    from: addDays(firstCarriedDate({ hotel, date: from }), -lagDays - 1),
    to: addDays(to, lagDays + 2),
  };
}
