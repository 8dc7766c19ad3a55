// From what a person typed to a call of propose_journal.
import type { Form } from "../../../engine/pages/forms.ts";
import { readNumber } from "../../../engine/pages/numbers.ts";
import { atField, invalid } from "../../../kernel/refusal.ts";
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
  if (reason === undefined) throw atField("reason", invalid`Give the reason for the journal.`);
  return {
    tool: proposeJournal.name,
    arguments: { ...day, lines, reason, ...(exception_id && { exception_id }) },
  };
}

function readLine(line: number, fields: Fields): GivenLine | undefined {
  const account = fields[`account_${line}`];
  const debit = readAmount("debit", line, fields);
  const credit = readAmount("credit", line, fields);
  if (account === undefined && debit === 0 && credit === 0) return undefined;
  if (account === undefined) throw atField(`account_${line}`, invalid`Choose an account for line ${line}.`);
  if (debit > 0 === credit > 0)
    throw atField(`debit_${line}`, invalid`Line ${line} needs either a debit or a credit above zero.`);
  return debit > 0 ? { account, debit } : { account, credit };
}

function readAmount(side: "debit" | "credit", line: number, fields: Fields): number {
  const name = `${side}_${line}`;
  const typed = fields[name] ?? "0";
  const amount = readNumber(typed);
  if (amount !== undefined && amount >= 0) return amount;
  throw atField(name, invalid`"${typed}" on line ${line} is not an amount. Write it like 75 or 1250.50.`);
}
