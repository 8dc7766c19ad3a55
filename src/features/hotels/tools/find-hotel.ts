import { z } from "zod";
import type { ToolContext } from "../../../engine/tools/define.ts";
import { notFound } from "../../../kernel/refusal.ts";
import { Properties, type Property } from "../store/hotels.ts";

const MAX_HOTELS_SUGGESTED = 30;

export async function findHotel(propertyId: string, { scope, note }: ToolContext): Promise<Property> {
  const hotel = await new Properties(scope).find(propertyId.toLowerCase());
  if (hotel === undefined) {
    const ids = (await new Properties(scope).all()).map((known) => known.propertyId);
    const more = ids.length > MAX_HOTELS_SUGGESTED ? ", …" : "";
    throw notFound`No such hotel. Use one of: ${ids.slice(0, MAX_HOTELS_SUGGESTED).join(", ") || "(none yet)"}${more}.`;
  }
  note({ property: hotel.propertyId });
  return hotel;
}

/** A result is only as fresh as the oldest import that it rests on. */
export function oldestAsOf(items: readonly { asOf: string | null }[]): string | null {
  return items.flatMap((item) => item.asOf ?? []).sort()[0] ?? null;
}

// No pattern: a misspelt hotel gets the same answer as one that belongs to someone else.
export const propertyArgument = z
  .string()
  .trim()
  .min(1)
  .max(64)
  .describe("The hotel's id, such as beach-resort.");
