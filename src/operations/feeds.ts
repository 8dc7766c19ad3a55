import { type Administration, perform } from "../engine/pipeline/operation.ts";
import { hotelsOf } from "../features/hotels/operations/hotels.ts";
import { Properties } from "../features/hotels/store/hotels.ts";
import { IMPORTER } from "../kernel/roles.ts";
import { allFeeds, type Feed } from "../store/importing/feeds.ts";

export interface HotelFeeds {
  readonly id: string;
  readonly name: string;
  readonly feeds: readonly Feed[];
}

/** When each kind of data last came in, at each hotel. */
export function listFeeds(admin: Administration): Promise<HotelFeeds[]> {
  return perform(admin, "feed.list", {}, async ({ database }) => {
    const [hotels, feeds] = await Promise.all([hotelsOf(database).all(), allFeeds(database)]);
    const feedsAt = Map.groupBy(feeds, (feed) => feed.propertyId);
    return {
      result: hotels.map(({ propertyId: id, name }) => ({ id, name, feeds: feedsAt.get(id) ?? [] })),
    };
  });
}

/** All that an import key learns of the hotels: what it needs to read a file. */
export function listImportHotels(
  admin: Administration,
): Promise<{ id: string; currency: string; time_zone: string }[]> {
  return perform(admin, "import.hotels", {}, async ({ database }) => {
    const hotels = await new Properties(database, { properties: hotelLimitOf(admin) }).all();
    return {
      result: hotels.map(({ propertyId: id, currency, timeZone }) => ({ id, currency, time_zone: timeZone })),
    };
  });
}

/** The hotels that an import key is limited to. null is every hotel. */
export function hotelLimitOf({ by }: Administration): readonly string[] | null {
  return by !== "operator" && by.role === IMPORTER ? by.properties : null;
}
