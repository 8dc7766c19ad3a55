import type { ToolContext } from "../../../engine/tools/define.ts";
import { localTime } from "../../../kernel/dates.ts";
import { Refusal } from "../../../kernel/refusal.ts";
import type { Property } from "../../hotels/index.ts";
import { policyLoader } from "../load.ts";
import type { GroupIndex, Reader } from "../search/group-index.ts";

const indexOf = policyLoader();

export function indexFor({ caller, asset }: ToolContext): Promise<GroupIndex> {
  return indexOf(caller.groupId, asset);
}

export function readerAt(hotel: Property, { caller, now }: ToolContext): Reader {
  return {
    propertyId: hotel.propertyId,
    propertyName: hotel.name,
    audience: caller.role === "guest" ? "guest" : "staff",
    today: localTime(now, hotel.timeZone).date,
  };
}

/** Those of the documents that the caller may read at each hotel. A group with no index has none. */
export async function policyLanguages(
  hotels: readonly Property[],
  context: ToolContext,
): Promise<string[][]> {
  const index = await indexFor(context).catch((error) =>
    error instanceof Refusal ? undefined : Promise.reject(error),
  );
  return hotels.map((hotel) => index?.languages(readerAt(hotel, context)) ?? []);
}
