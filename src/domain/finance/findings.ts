import { plainWords } from "../booking.ts";
import { addDays, businessDate } from "../dates.ts";
import type { Sentence } from "../sentence.ts";

export const CHECK_NAMES = [
  "room_charges",
  "card_clearing",
  "supplier_invoices",
  "ad_spend",
  "credits",
] as const;
export type CheckName = (typeof CHECK_NAMES)[number];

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
}

/** "check/2026-03-14/pool-bar/50608": case, accents and punctuation do not make another exception. */
export function exceptionIdOf(...parts: readonly string[]): string {
  return parts.map((part) => plainWords(part).join("-")).join("/");
}

/** The last day whose night audit is over. */
export function lastClosedDate(now: string, hotel: { timeZone: string; dayCutoff: string }): string {
  return addDays(businessDate(now, hotel), -1);
}
