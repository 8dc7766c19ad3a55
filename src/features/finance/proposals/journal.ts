import { z } from "zod";
import { MAX_AMOUNT } from "../../../engine/tools/arguments.ts";
import type { ToolContext } from "../../../engine/tools/define.ts";
import { businessDate, isDate } from "../../../kernel/dates.ts";
import { nameField } from "../../../kernel/fields.ts";
import { sha256 } from "../../../kernel/hashing.ts";
import { money } from "../../../kernel/money.ts";
import { invalid, notFound } from "../../../kernel/refusal.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import { propertyArgument } from "../../hotels/index.ts";
import { cardClearing } from "../checks/card-clearing.ts";
import { coverageOf } from "../checks/coverage.ts";
import type { HotelDay } from "../checks/morning-check.ts";
import { type CardFinding, dateOfCardException } from "../rules/card-findings.ts";
import type { JournalLine } from "../rules/fixes.ts";
import {
  accountFor,
  debitsOf,
  effectOf,
  type GivenLine,
  movementOn,
  readJournal,
} from "../rules/journals.ts";
import type { Account } from "../rules/records.ts";
import { FREE_JOURNAL } from "../rules/repeats.ts";
import { ChartOfAccounts } from "../store/feeds.ts";
import { dateArgument, findHotelDay } from "../tools/hotel-day.ts";
import { defineProposal } from "./define-proposal.ts";
import type { Draft } from "./drafting.ts";

export const MAX_LINES = 20;
const side = z.number().min(0).max(MAX_AMOUNT).optional();

interface Journal {
  readonly lines: readonly GivenLine[];
  /** null for a journal that is known to resolve none. Left out, the server looks for one that it fits. */
  readonly exceptionId?: string | null | undefined;
}

export const proposeJournal = defineProposal({
  name: "propose_journal",
  title: "Propose a journal",
  description:
    "Asks a person to approve a journal. It must balance, use the group's accounts and stay under the hotel's cap.",
  input: {
    property: propertyArgument,
    lines: z
      .array(z.strictObject({ account: nameField.describe("Its code or name."), debit: side, credit: side }))
      .min(2)
      .max(MAX_LINES),
    exception_id: z
      .string()
      .trim()
      .min(1)
      .max(400)
      .optional()
      .describe("The card exception that it resolves."),
    date: dateArgument,
  },
  example: {
    property: "cape-harbour",
    lines: [
      { account: "4900", debit: 20 },
      { account: "1150", credit: 20 },
    ],
    reason: "A refund on the terminal that the POS does not have.",
  },

  draft: async ({ lines, exception_id, ...input }, context) =>
    draftJournal(await findHotelDay(input, context), { lines, exceptionId: exception_id }, context),
});

export async function draftJournal(day: HotelDay, journal: Journal, context: ToolContext): Promise<Draft> {
  const { hotel } = day;
  if (day.date > businessDate(context.now, hotel)) throw invalid`A journal cannot be dated in the future.`;
  const chart = await new ChartOfAccounts(context.scope).all();
  const lines = readJournal(journal.lines, chart, hotel);
  const resolved = await exceptionResolved(day, { ...journal, lines }, context);
  if (resolved) requireToClear(resolved, lines, chart, hotel.currency);
  const date = resolved?.date ?? day.date;
  return {
    hotel,
    subject: resolved?.exceptionId ?? `${FREE_JOURNAL}${date}/${sha256(effectOf(lines)).slice(0, 16)}`,
    amountMinor: debitsOf(lines),
    fix: { kind: "journal", date, lines, bankLineId: resolved?.bankLine?.lineId ?? null },
    consequences: consequencesOf(resolved),
    preconditions: [],
  };
}

async function exceptionResolved(
  day: HotelDay,
  { exceptionId, lines }: Pick<Journal, "exceptionId"> & { lines: readonly JournalLine[] },
  context: ToolContext,
): Promise<CardFinding | undefined> {
  if (exceptionId === null) return undefined;
  if (exceptionId === undefined) {
    const fitting = (await findingsOn(day, context)).filter(
      ({ journal }) => journal !== null && effectOf(journal) === effectOf(lines),
    );
    if (fitting.length > 1)
      throw invalid`This journal fits several exceptions. Name the one that it resolves.`;
    return fitting[0];
  }
  const date = dateOfCardException(exceptionId);
  const findings = date !== undefined && isDate(date) ? await findingsOn({ ...day, date }, context) : [];
  const found = findings.find((finding) => finding.exceptionId === exceptionId);
  if (found === undefined) throw notFound`The card clearing check shows no such exception at this hotel.`;
  return found;
}

async function findingsOn(day: HotelDay, context: ToolContext): Promise<readonly CardFinding[]> {
  const examination = await cardClearing.examine(day, context, await coverageOf(cardClearing, day, context));
  return "findings" in examination ? examination.findings : [];
}

/** Otherwise any journal could turn the check green. */
function requireToClear(
  { clearingMinor, amountMinor }: CardFinding,
  lines: readonly JournalLine[],
  chart: readonly Account[],
  currency: string,
): void {
  const amount = money(amountMinor, currency);
  const clearing = accountFor("card_clearing", chart);
  if (clearing === undefined) {
    if (debitsOf(lines) !== amountMinor)
      throw invalid`To resolve that exception, the journal must be for ${amount}.`;
  } else if (movementOn(clearing.code, lines) !== clearingMinor) {
    const move = clearingMinor > 0 ? say`debit` : say`credit`;
    throw invalid`To resolve that exception, the journal must ${move} ${clearing.code} ${clearing.name} with ${amount}.`;
  }
}

function consequencesOf(resolved: CardFinding | undefined): Sentence[] {
  if (resolved === undefined) return [say`It resolves no exception, so no check changes.`];
  const { bankLine, date } = resolved;
  const alsoResolves = bankLine ? say`, and bank line ${bankLine.lineId} of ${bankLine.date}` : say``;
  return [say`It resolves the card clearing exception of ${date}${alsoResolves}.`];
}
