// What did not clear, in words, and the journal that would put it right.

import { money } from "../../../kernel/money.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import { journalCapAt } from "../../hotels/index.ts";
import type { Processed, Taking } from "./card-clearing.ts";
import { exceptionIdOf, type Finding } from "./findings.ts";
import type { JournalLine } from "./fixes.ts";
import { accountFor, type JournalHotel } from "./journals.ts";
import type { Account, BankLine } from "./records.ts";

export type CardProblem =
  "unrecorded_refund" | "unrecorded_sale" | "chargeback" | "unsettled" | "unbanked_payout";

export interface CardFinding extends Finding {
  readonly problem: CardProblem;
  readonly date: string;
  /** The processor's id, or the check's number. */
  readonly reference: string;
  /** The terminal or the outlet. */
  readonly place: string | null;
  readonly bankLine: BankLine | null;
  /** What a journal that resolves it must do to the clearing account. A debit is positive. */
  readonly clearingMinor: number;
  /** null where a person must first find out what happened. */
  readonly journal: readonly JournalLine[] | null;
}

interface Books {
  readonly hotel: JournalHotel;
  readonly chart: readonly Account[];
}

/** The business date that a card exception's id names. */
export function dateOfCardException(exceptionId: string): string | undefined {
  return /^card\/(\d{4}-\d\d-\d\d)\//.exec(exceptionId)?.[1];
}

export function processedIdOf({ date, type, transactionId }: Processed): string {
  return exceptionIdOf("card", date, type, transactionId);
}

export function takingIdOf({ date, place, number, part }: Taking): string {
  return exceptionIdOf("card", date, "unsettled", place, number, String(part));
}

export function unrecordedFinding(row: Processed, bankLine: BankLine | undefined, books: Books): CardFinding {
  const amountMinor = Math.abs(row.amountMinor);
  const amount = money(amountMinor, books.hotel.currency);
  const where = row.terminal === null ? say`` : say` on terminal ${row.terminal}`;
  // Without it, two rows of one amount read alike, and neither can be looked up at the processor.
  const which = say`(transaction ${row.transactionId})`;
  const found = { ...factsOf(row), bankLine: bankLine ?? null, clearingMinor: row.amountMinor };
  if (row.amountMinor > 0) {
    return {
      ...found,
      problem: "unrecorded_sale",
      description: say`The processor took ${amount}${where} that neither the POS nor the PMS has ${which}.`,
      advice: say`Find the sale and record it, or refund the guest if they paid twice.`,
      journal: null,
    };
  }
  const isChargeback = row.type === "chargeback";
  return {
    ...found,
    problem: isChargeback ? "chargeback" : "unrecorded_refund",
    description: isChargeback
      ? say`Card takings are ${amount} short: the processor took back a disputed payment ${which}.`
      : say`Card takings are ${amount} short: a refund was made${where} and is not in the POS or the PMS ${which}.`,
    ...journalFor(isChargeback ? "chargebacks" : "sales_refunds", found, books),
  };
}

export function unsettledFinding(taking: Taking, lagDays: number, { hotel }: Books): CardFinding {
  const { date, place, number } = taking;
  const amountMinor = Math.abs(taking.amountMinor);
  const what = taking.amountMinor > 0 ? say`payment` : say`refund`;
  return {
    exceptionId: takingIdOf(taking),
    amountMinor,
    description: say`A card ${what} of ${money(amountMinor, hotel.currency)} (${place}, ${number}, ${date}) did not reach the processor within ${lagDays} days.`,
    advice: say`Look for it on the terminal: it may have been declined, or rung up under the wrong tender.`,
    problem: "unsettled",
    date,
    reference: number,
    place,
    bankLine: null,
    clearingMinor: -taking.amountMinor,
    journal: null,
  };
}

export function unbankedFinding(payout: Processed, lagDays: number, { hotel }: Books): CardFinding {
  const facts = factsOf(payout);
  return {
    ...facts,
    description: say`The payout of ${money(facts.amountMinor, hotel.currency)} on ${payout.date} did not reach the bank within ${lagDays} days.`,
    advice: say`Ask the processor where it was paid to.`,
    problem: "unbanked_payout",
    bankLine: null,
    clearingMinor: payout.amountMinor,
    journal: null,
  };
}

function factsOf(
  row: Processed,
): Pick<CardFinding, "exceptionId" | "amountMinor" | "date" | "reference" | "place"> {
  return {
    exceptionId: processedIdOf(row),
    amountMinor: Math.abs(row.amountMinor),
    date: row.date,
    reference: row.transactionId,
    place: row.terminal,
  };
}

function journalFor(
  purpose: "sales_refunds" | "chargebacks",
  { amountMinor, bankLine }: Pick<CardFinding, "amountMinor" | "bankLine">,
  { hotel, chart }: Books,
): { journal: JournalLine[] | null; advice: Sentence } {
  const debited = accountFor(purpose, chart);
  const credited = accountFor("card_clearing", chart);
  if (debited === undefined || credited === undefined) {
    const advice = say`The chart of accounts marks no account for ${debited ? "card_clearing" : purpose}. It needs a journal with the right accounts that names this exception.`;
    return { journal: null, advice };
  }
  if (amountMinor > journalCapAt(hotel)) {
    return { journal: null, advice: say`It is over the journal cap, so a person enters it in the ledger.` };
  }
  const also = bankLine === null ? say`` : say`, which also resolves the bank line`;
  return {
    journal: [
      { account: debited.code, accountName: debited.name, amountMinor },
      { account: credited.code, accountName: credited.name, amountMinor: -amountMinor },
    ],
    advice: say`Debit ${debited.name} and credit ${credited.name}${also}.`,
  };
}
