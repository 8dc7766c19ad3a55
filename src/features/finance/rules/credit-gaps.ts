// Matches the credits granted here against the folios. docs/guides/morning-checks.md gives the rules in words.

import { money } from "../../../kernel/money.ts";
import { say } from "../../../kernel/sentence.ts";
import type { HotelRequest } from "../../requests/index.ts";
import { exceptionIdOf, type Finding } from "./findings.ts";
import { isNamedIn, isSameNumber } from "./pos-checks.ts";
import type { Posting } from "./records.ts";
import { totalOf } from "./sums.ts";

/** Its reference is what staff gave when they marked it posted. */
export interface GrantedCredit extends Pick<HotelRequest, "requestId" | "status" | "reference"> {
  readonly bookingId: string;
  readonly room: string | null;
  readonly amountMinor: number;
  readonly grantedOn: string;
  /** The id and the reference of the item that undoes it. */
  readonly undoneAs: readonly string[];
}

export interface CreditFinding extends Finding {
  readonly credit: GrantedCredit;
  /** What the folio has been credited with. */
  readonly postedMinor: number;
}

export function owedMinor({ status, amountMinor }: GrantedCredit): number {
  return status === "reversed" ? 0 : amountMinor;
}

/** A folio line counts for one credit only. Lines that name a credit are given out before lines that only fit one. */
export function findCreditGaps(
  credits: readonly GrantedCredit[],
  postings: readonly Posting[],
  currency: string,
): CreditFinding[] {
  const free = new Set(postings);
  const take = (lines: readonly Posting[]): Posting[] => lines.filter((line) => free.delete(line));
  const named = credits.map((credit) => ({ credit, lines: take(linesNaming(credit, [...free], credits)) }));
  return named.flatMap(({ credit, lines }) => {
    const fitting = (): Posting[] => [...free].filter((line) => fits(line, credit)).slice(0, 1);
    const isOnlyUndone = credit.status === "reversed" && totalOf(lines) > 0;
    const unnamed =
      (lines.length === 0 && credit.status !== "reversed") || isOnlyUndone ? take(fitting()) : [];
    const postedMinor = 0 - totalOf([...lines, ...unnamed]);
    return postedMinor === owedMinor(credit) ? [] : describe(credit, postedMinor, currency);
  });
}

function linesNaming(
  credit: GrantedCredit,
  lines: readonly Posting[],
  all: readonly GrantedCredit[],
): Posting[] {
  const { requestId, reference } = credit;
  // Staff sometimes give a folio's number for every credit on it, which then tells none apart.
  const isOwn = reference !== null && all.every((other) => other === credit || other.reference !== reference);
  return lines.filter(
    (line) =>
      [requestId, ...credit.undoneAs].some(
        (name) => name === line.postingId || isNamedIn(name, line.reference, line.description),
      ) ||
      (isOwn && (line.postingId === reference || line.reference === reference)),
  );
}

function fits(line: Posting, credit: GrantedCredit): boolean {
  const isOnFolio =
    line.bookingId === null ? isSameNumber(line.room, credit.room) : line.bookingId === credit.bookingId;
  return isOnFolio && line.date >= credit.grantedOn && line.amountMinor === -credit.amountMinor;
}

function describe(credit: GrantedCredit, postedMinor: number, currency: string): CreditFinding {
  const { requestId, bookingId, grantedOn, status } = credit;
  const name = say`Credit ${requestId} of ${money(credit.amountMinor, currency)} on booking ${bookingId}, granted on ${grantedOn},`;
  const posted = money(postedMinor, currency);
  const found = {
    exceptionId: exceptionIdOf("credit", requestId),
    amountMinor: Math.abs(owedMinor(credit) - postedMinor),
    credit,
    postedMinor,
  };
  if (postedMinor !== 0) {
    const state = status === "reversed" ? say`was reversed, but is` : say`is`;
    const description = say`${name} ${state} on the folio as ${posted}.`;
    return { ...found, description, advice: say`Correct the folio in the PMS. The next import clears this.` };
  }
  const state = status === "posted" ? say`is marked posted, but is` : say`is`;
  return {
    ...found,
    description: say`${name} ${state} on no folio.`,
    advice: say`Post it in the PMS with its request id as the reference. The next import clears this.`,
  };
}
