import { z } from "zod";
import { MAX_TEXT_CHARACTERS } from "../../kernel/limits.ts";
import { maskCards } from "../guard/cards.ts";

/** A person's own words. Card numbers are masked here, before any tool can store them. */
export function freeText(description: string): z.ZodString {
  return z.string().trim().min(1).max(MAX_TEXT_CHARACTERS).overwrite(maskCards).describe(description);
}

export const MAX_AMOUNT = 1_000_000_000;

export function amountArgument(description: string): z.ZodNumber {
  return z.number().positive().max(MAX_AMOUNT).describe(description);
}

export const fingerprintArgument = z.hash("sha256").describe("The fingerprint of what the page showed.");
