// What create_booking and add_traveler share.
import { z } from "zod";
import { maskCards } from "../../../engine/guard/cards.ts";
import type { Change } from "../../../engine/store/database.ts";
import type { ToolContext } from "../../../engine/tools/define.ts";
import { emailField, nameField } from "../../../kernel/fields.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { chooseSeat } from "../offers.ts";
import { Inventory, type Journey } from "../store/inventory.ts";

const isPlain = (text: string): boolean => !/\p{Cc}/u.test(text);
const NOT_PLAIN = "write it on one line, with no control characters";

export const travelerArguments = {
  traveler_name: nameField.refine(isPlain, NOT_PLAIN).overwrite(maskCards),
  traveler_email: emailField.refine(isPlain, NOT_PLAIN).optional(),
  seat: z.string().trim().min(1).max(64).optional().describe("On a flight or train, such as 12A."),
};

export interface Seating {
  readonly seat: string | null;
  readonly preconditions: readonly Change[];
}

/** `journey` is null for a stay. */
export function takeSeat(
  journey: Journey | null,
  asked: string | undefined,
  { scope }: ToolContext,
): Seating {
  if (asked === undefined) return { seat: null, preconditions: [] };
  if (journey === null) throw invalid`Only a flight or train has seats. Leave seat out for a stay.`;
  const seat = chooseSeat(journey, asked);
  return { seat, preconditions: [new Inventory(scope).seatIsFree(journey, seat)] };
}
