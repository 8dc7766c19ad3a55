import { type AdminApi, groupPath } from "./api.ts";
import { messageOf } from "./failure.ts";
import type { Place } from "./policy-folder.ts";

type Ids<Key extends string> = Record<Key, { id: string }[]>;

/** Warns of each folder whose name is no group's or hotel's id. The hotel may be added later, so it is no error. */
export async function unmatchedFolders(api: AdminApi, places: readonly Place[]): Promise<string[]> {
  const warnings: string[] = [];
  if (places.length === 0) return warnings;
  try {
    const { groups } = await api.request<Ids<"groups">>("GET", "/groups");
    for (const [groupId, own] of Map.groupBy(places, (place) => place.groupId)) {
      const hotels = groups.some(({ id }) => id === groupId) ? await hotelsOf(api, groupId) : null;
      for (const { folder, propertyId } of own) {
        if (hotels && (propertyId === null || hotels.includes(propertyId))) continue;
        const problem = hotels
          ? `no hotel of ${groupId}, which has ${hotels.join(", ") || "none yet"}`
          : `no group, since there is none with the id ${groupId}`;
        warnings.push(`The folder ${folder} matches ${problem}. No search finds its documents.`);
      }
    }
  } catch (error) {
    warnings.push(`The policy folders could not be compared with the hotels. ${messageOf(error)}`);
  }
  return warnings;
}

async function hotelsOf(api: AdminApi, groupId: string): Promise<string[]> {
  const { properties } = await api.request<Ids<"properties">>("GET", groupPath(groupId, "properties"));
  return properties.map(({ id }) => id);
}
