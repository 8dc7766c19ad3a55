import { addDays, businessDate } from "../../../kernel/dates.ts";
import type { Sentence } from "../../../kernel/sentence.ts";
import { plainWords } from "../../../kernel/words.ts";

export const CHECK_NAMES = [
  "room_charges",
  "card_clearing",
  "supplier_invoices",
  "ad_spend",
  "credits",
] as const;
export type CheckName = (typeof CHECK_NAMES)[number];

/** Bills are entered and credits posted well after their dates, so those checks look back this far. */
export const REPORTED_DAYS = 31;

export type CheckStatus = "pass" | "fail" | "no_data" | "stale";

/** One thing that does not add up. Each check adds the facts of its own. */
export interface Finding {
  /** From `exceptionIdOf`. It is the same on every run, and is the subject of a fix. */
  readonly exceptionId: string;
  /** The money at issue. Never negative. */
  readonly amountMinor: number;
  readonly description: Sentence;
  /** What to do about it, or who decides. */
  readonly advice: Sentence;
  /** The fixes that were marked posted, and that a later import does not bear out. They cover nothing. */
  readonly disproved?: readonly string[];
}

/** "check/2026-03-14/pool-bar/50608": case, accents and punctuation do not make another exception. */
export function exceptionIdOf(...parts: readonly string[]): string {
  return parts.map((part) => plainWords(part).join("-")).join("/");
}

export function firstReportedDate(date: string): string {
  return addDays(date, 1 - REPORTED_DAYS);
}

/** The last day whose night audit is over. */
export function lastClosedDate(now: string, hotel: { timeZone: string; dayCutoff: string }): string {
  return addDays(businessDate(now, hotel), -1);
}
