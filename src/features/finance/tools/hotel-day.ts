import { z } from "zod";
import type { ToolContext } from "../../../engine/tools/define.ts";
import { dateField } from "../../../kernel/fields.ts";
import { findHotel } from "../../hotels/index.ts";
import type { HotelDay } from "../checks/morning-check.ts";
import { lastClosedDate } from "../rules/findings.ts";

export const dateArgument = dateField.optional().describe("A business date. Default: the last closed one.");

export const roomArgument = z.string().trim().min(1).max(32).describe("The room, such as 214.");

export async function findHotelDay(
  input: { property?: string | undefined; date?: string | undefined },
  context: ToolContext,
): Promise<HotelDay> {
  const hotel = await findHotel(input.property, context);
  return { hotel, date: input.date ?? lastClosedDate(context.now, hotel) };
}
