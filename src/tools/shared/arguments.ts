import { z } from "zod";
import { bookingIdField } from "../../kernel/fields.ts";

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
