// From what a person typed to a call of propose_journal.
import type { Form } from "../../../engine/pages/forms.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { MAX_LINES, proposeJournal } from "../proposals/journal.ts";
import type { GivenLine } from "../rules/journals.ts";

type Fields = Form["fields"];

export function lineNumbers(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index + 1);
}

/** The number of the last line that has anything on it. */
export function lastLineOf(fields: Fields): number {
  const isUsed = (line: number): boolean =>
    ["account", "debit", "credit"].some((name) => fields[`${name}_${line}`] !== undefined);
  return lineNumbers(MAX_LINES).findLast(isUsed) ?? 0;
}

export function journalCall(day: { property: string; date: string }, fields: Fields): object {
  const lines = lineNumbers(MAX_LINES).flatMap((line) => readLine(line, fields) ?? []);
  if (lines.length < 2) throw invalid`A journal needs at least two lines: a debit and a credit.`;
  const { reason, exception_id } = fields;
  if (reason === undefined) throw invalid`Give the reason for the journal.`;
  return {
    tool: proposeJournal.name,
    arguments: { ...day, lines, reason, ...(exception_id && { exception_id }) },
  };
}

function readLine(line: number, fields: Fields): GivenLine | undefined {
  const account = fields[`account_${line}`];
  const debit = readAmount(line, fields[`debit_${line}`]);
  const credit = readAmount(line, fields[`credit_${line}`]);
  if (account === undefined && debit === 0 && credit === 0) return undefined;
  if (account === undefined) throw invalid`Choose an account for line ${line}.`;
  if (debit > 0 === credit > 0) throw invalid`Line ${line} needs either a debit or a credit above zero.`;
  return debit > 0 ? { account, debit } : { account, credit };
}

/** A comma is refused, because 1,250 is a thousand times more in some countries than in others. */
function readAmount(line: number, typed = "0"): number {
  if (!/^\d{1,9}(\.\d{1,4})?$/.test(typed.trim())) {
    throw invalid`"${typed}" on line ${line} is not an amount. Write it like 75 or 1250.50.`;
  }
  return Number(typed);
}
