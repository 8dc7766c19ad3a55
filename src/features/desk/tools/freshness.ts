import type { ToolContext } from "../../../engine/tools/define.ts";
import { ownWords, type Sentence, say } from "../../../kernel/sentence.ts";
import { listHotels, oldestAsOf, Properties, type Property } from "../../hotels/index.ts";

/** How old the bookings of these hotels may be, and what an empty list of them does not prove. */
export async function freshnessAt(
  hotels: readonly Property[],
  { scope }: ToolContext,
): Promise<{ asOf: string | null; caveat: Sentence }> {
  const feeds = (await new Properties(scope).feeds()).filter(({ kind }) => kind === "bookings");
  const dated = hotels.map((hotel) => ({
    hotel,
    asOf: feeds.find(({ propertyId }) => propertyId === hotel.propertyId)?.asOf ?? null,
  }));
  const asOf = oldestAsOf(dated);
  if (asOf === null)
    return {
      asOf,
      caveat: say`No bookings have ever been loaded, so this does not mean that there are none.`,
    };
  const never = dated.filter((each) => each.asOf === null).map(({ hotel }) => hotel);
  const lacking = never.length > 0 ? say` None have ever been loaded for ${listHotels(never, 10)}.` : say``;
  return {
    asOf,
    caveat: say`The bookings were last loaded at ${ownWords(asOf)}, so a later one is not here yet.${lacking}`,
  };
}
