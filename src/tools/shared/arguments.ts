import { z } from "zod";
import { propertyArgument } from "../../features/hotels/tools/find-hotel.ts";
import { bookingIdField } from "../../kernel/fields.ts";

export const bookingArguments = {
  booking_id: bookingIdField.describe("The booking's id, such as BR-1042."),
  property: propertyArgument
    .optional()
    .describe("The hotel's id. Needed only when two hotels share the booking id."),
};

export const requestIdArgument = z.string().trim().toUpperCase().min(1).max(64).describe("The request's id.");
