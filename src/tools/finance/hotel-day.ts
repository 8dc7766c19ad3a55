import { z } from "zod";
import { lastClosedDate } from "../../domain/finance/findings.ts";
import type { ToolContext } from "../../engine/tools/define.ts";
import { findHotel } from "../../features/hotels/tools/find-hotel.ts";
import { dateField } from "../../kernel/fields.ts";
import type { HotelDay } from "./morning-check.ts";

export const dateArgument = dateField.optional().describe("A business date. Default: the last closed one.");

export const roomArgument = z.string().trim().min(1).max(32).describe("The room, such as 214.");

export async function findHotelDay(
  input: { property: string; date?: string | undefined },
  context: ToolContext,
): Promise<HotelDay> {
  const hotel = await findHotel(input.property, context);
  return { hotel, date: input.date ?? lastClosedDate(context.now, hotel) };
}
