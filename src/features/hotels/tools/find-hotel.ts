import { z } from "zod";
import type { ToolContext } from "../../../engine/tools/define.ts";
import { invalid, notFound } from "../../../kernel/refusal.ts";
import { joinSentences, type Sentence, say } from "../../../kernel/sentence.ts";
import { plainWords } from "../../../kernel/words.ts";
import { Properties, type Property } from "../store/hotels.ts";

const MAX_HOTELS_SUGGESTED = 30;

/** By its id or its name. A caller with one hotel need not name it. */
export async function findHotel(named: string | undefined, { scope, note }: ToolContext): Promise<Property> {
  const hotels = await new Properties(scope).all();
  const [hotel, another] = named === undefined ? hotels : hotelsCalled(named, hotels);
  if (hotel === undefined || another !== undefined) {
    const choices = listHotels(hotels, MAX_HOTELS_SUGGESTED);
    if (another === undefined) throw notFound`No such hotel. Use one of: ${choices}.`;
    throw invalid`Say which hotel. Give property, one of: ${choices}.`;
  }
  note({ property: hotel.propertyId });
  return hotel;
}

/** The one that is named, or else all of the caller's. */
export async function findHotels(named: string | undefined, context: ToolContext): Promise<Property[]> {
  return named === undefined ? new Properties(context.scope).all() : [await findHotel(named, context)];
}

function hotelsCalled(named: string, hotels: readonly Property[]): Property[] {
  const words = plainWords(named);
  const tests: ((hotel: Property) => boolean)[] = [
    ({ propertyId }) => propertyId === named.toLowerCase(),
    ({ name }) => plainWords(name).join() === words.join(),
    // Part of a name will do. An id is taken only whole, or another hotel's could pass for one of these.
    ({ name }) => !/[-_]/.test(named) && words.every((word) => plainWords(name).includes(word)),
  ];
  return tests.map((test) => hotels.filter(test)).find((found) => words.length > 0 && found.length > 0) ?? [];
}

/** "beach (Beach Hotel), lodge (The Lodge)" */
export function listHotels(hotels: readonly Property[], most: number): Sentence {
  if (hotels.length === 0) return say`(none yet)`;
  const named = hotels.slice(0, most).map(({ propertyId, name }) => say`${propertyId} (${name})`);
  return joinSentences(
    hotels.length > most ? [...named, say`and ${hotels.length - most} more`] : named,
    ", ",
  );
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
  .max(200)
  .optional()
  .describe("The hotel's id or name.");
