import { toMinor } from "../../../kernel/amounts.ts";
import { type Money, money } from "../../../kernel/money.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { joinSentences, say } from "../../../kernel/sentence.ts";
import { plainWords } from "../../../kernel/words.ts";
import { journalCapAt, type Property } from "../../hotels/index.ts";
import type { JournalLine } from "./fixes.ts";
import type { Account, AccountPurpose } from "./records.ts";
import { totalOf } from "./sums.ts";

const MAX_ACCOUNTS_LISTED = 100;

/** As a caller writes it: an account's code or name, and an amount on one side. */
export interface GivenLine {
  readonly account: string;
  readonly debit?: number | undefined;
  readonly credit?: number | undefined;
}

export type JournalHotel = Pick<Property, "currency" | "dollarMinor" | "journalCapMinor">;

/** The account that the chart marks for it, or else the one that has its name: "Card clearing". */
export function accountFor(purpose: AccountPurpose, chart: readonly Account[]): Account | undefined {
  return (
    chart.find((account) => account.purpose === purpose) ??
    chart.find(({ name }) => plainWords(name).join("_") === purpose)
  );
}

/** Refuses lines that are not a balanced journal on the group's accounts, within the hotel's cap. */
export function readJournal(
  given: readonly GivenLine[],
  chart: readonly Account[],
  hotel: JournalHotel,
): JournalLine[] {
  const lines = given.map((line, index) => {
    const { code, name } = accountNamed(line.account, chart);
    return { account: code, accountName: name, amountMinor: signedAmount(line, index + 1, hotel.currency) };
  });
  const format = (amountMinor: number): Money => money(amountMinor, hotel.currency);
  const debitsMinor = debitsOf(lines);
  const creditsMinor = debitsMinor - totalOf(lines);
  if (debitsMinor !== creditsMinor) {
    throw invalid`The journal does not balance: debits are ${format(debitsMinor)} and credits are ${format(creditsMinor)}.`;
  }
  requireOneSidePerAccount(lines);
  const capMinor = journalCapAt(hotel);
  if (debitsMinor > capMinor) {
    throw invalid`${format(debitsMinor)} is over this hotel's journal cap of ${format(capMinor)}. Do not split it: a person enters a larger journal in the ledger.`;
  }
  return lines;
}

export function debitsOf(lines: readonly JournalLine[]): number {
  return totalOf(lines.filter(({ amountMinor }) => amountMinor > 0));
}

export function movementOn(account: string, lines: readonly JournalLine[]): number {
  return totalOf(lines.filter((line) => line.account === account));
}

/** What a journal does to the books. It is the same however its lines are ordered or split. */
export function effectOf(lines: readonly JournalLine[]): string {
  const accounts = [...new Set(lines.map(({ account }) => account))].sort();
  return JSON.stringify(accounts.map((account) => [account, movementOn(account, lines)]));
}

function signedAmount({ debit = 0, credit = 0 }: GivenLine, place: number, currency: string): number {
  if (debit > 0 === credit > 0) throw invalid`Line ${place} needs either a debit or a credit above zero.`;
  return debit > 0 ? toMinor(debit, currency) : -toMinor(credit, currency);
}

/** Lines that cancel out would make one journal look like another, or a larger one. */
function requireOneSidePerAccount(lines: readonly JournalLine[]): void {
  const debited = new Set(lines.filter(({ amountMinor }) => amountMinor > 0).map(({ account }) => account));
  const both = lines.find(({ account, amountMinor }) => amountMinor < 0 && debited.has(account));
  if (both) throw invalid`Account ${both.account} is both debited and credited. Give only its net amount.`;
}

function accountNamed(given: string, chart: readonly Account[]): Account {
  if (chart.length === 0) throw invalid`This group has no chart of accounts. An admin can import one.`;
  const exact = chart.find(({ code }) => code === given);
  if (exact) return exact;
  const plain = (text: string): string => plainWords(text).join(" ");
  const [account, another] = chart.filter(({ code, name }) =>
    [code, name, `${code} ${name}`].map(plain).includes(plain(given)),
  );
  if (account && !another) return account;
  const problem = account
    ? say`Several accounts are called "${given}".`
    : say`There is no account "${given}".`;
  const listed = chart.slice(0, MAX_ACCOUNTS_LISTED).map(({ code, name }) => say`${code} ${name};`);
  const rest =
    chart.length > MAX_ACCOUNTS_LISTED ? say`the chart of accounts has the rest.` : say`no others.`;
  throw invalid`${problem} Use one of these codes: ${joinSentences(listed)} ${rest}`;
}
