import { type Administration, perform } from "../../../engine/pipeline/operation.ts";
import { hotelsOf } from "../../hotels/operations/hotels.ts";
import { allFeeds, type Feed } from "../store.ts";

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
