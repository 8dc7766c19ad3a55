import { ADMINS, defineOperation } from "../../../engine/pipeline/operation.ts";
import { type Feed, hotelsOf } from "../../hotels/index.ts";
import { allFeeds } from "../store.ts";

export interface HotelFeeds {
  readonly id: string;
  readonly name: string;
  readonly feeds: readonly Feed[];
}

/** When each kind of data last came in, at each hotel. */
export const listFeeds = defineOperation({
  name: "feed.list",
  who: ADMINS,
  input: {},
  async run(_, { database }) {
    const [hotels, feeds] = await Promise.all([hotelsOf(database).all(), allFeeds(database)]);
    const feedsAt = Map.groupBy(feeds, (feed) => feed.propertyId);
    return {
      result: hotels.map(({ propertyId: id, name }) => ({ id, name, feeds: feedsAt.get(id) ?? [] })),
    };
  },
});
