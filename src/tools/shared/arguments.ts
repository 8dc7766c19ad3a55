import { z } from "zod";
import { maskCards } from "../../guard/cards.ts";
import { bookingIdField } from "../../kernel/fields.ts";
import { MAX_TEXT_CHARACTERS } from "../../kernel/limits.ts";

/** A person's own words. Card numbers are masked here, before any tool can store them. */
export function freeText(description: string): z.ZodString {
  return z.string().trim().min(1).max(MAX_TEXT_CHARACTERS).overwrite(maskCards).describe(description);
}

// No pattern: a misspelt hotel gets the same answer as one that belongs to someone else.
export const propertyArgument = z
  .string()
  .trim()
  .min(1)
  .max(64)
  .describe("The hotel's id, such as beach-resort.");

export const bookingArguments = {
  booking_id: bookingIdField.describe("The booking's id, such as BR-1042."),
  property: propertyArgument
    .optional()
    .describe("The hotel's id. Needed only when two hotels share the booking id."),
};

export const requestIdArgument = z.string().trim().toUpperCase().min(1).max(64).describe("The request's id.");

export const MAX_AMOUNT = 1_000_000_000;

export function amountArgument(description: string): z.ZodNumber {
  return z.number().positive().max(MAX_AMOUNT).describe(description);
}
