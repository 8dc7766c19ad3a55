import type { Change } from "../../../engine/store/database.ts";
import type { ToolContext } from "../../../engine/tools/define.ts";
import { localTime } from "../../../kernel/dates.ts";
import { Refusal, unavailable } from "../../../kernel/refusal.ts";
import type { Property } from "../../hotels/index.ts";
import type { StoredShelf } from "../documents/asset.ts";
import { type Folder, policyLoader, settingsOf, shelfLoader } from "../load.ts";
import { hotelOf } from "../rules.ts";
import { applies, GroupIndex, type PolicyAnswer, type Reader } from "../search/group-index.ts";
import { Policies, type PolicyVersion } from "../store/documents.ts";
import { PolicySearches } from "../store/searches.ts";

/** What it takes to search, which an operation has too. */
export interface Library extends Pick<ToolContext, "scope" | "asset" | "now"> {
  readonly caller: Pick<ToolContext["caller"], "groupId" | "role">;
}

const loadFolder = policyLoader();
const loadShelf = shelfLoader();

export function folderOf({ caller, asset }: Pick<Library, "caller" | "asset">): Promise<Folder | null> {
  return loadFolder(caller.groupId, asset);
}

/** The folder's index, with the current uploads that the caller may read at the hotel. */
export async function indexFor(hotel: Property, context: Library): Promise<GroupIndex> {
  const policies = new Policies(context.scope);
  const [folder, uploads] = await Promise.all([folderOf(context), policies.current([hotel])]);
  if (folder === null && uploads.length === 0 && !(await policies.groupHasAny())) {
    throw unavailable`This group has no policy documents yet. Do not guess: ask the front desk.`;
  }
  const index = folder?.index ?? new GroupIndex(null);
  const reader = readerAt(hotel, context);
  const readable = uploads.filter((upload) => applies(upload, reader));
  return index.with(await Promise.all(readable.map((upload) => loadShelf(upload, policies, index.rules))));
}

export function readerAt(hotel: Property, { caller, now }: Library): Reader {
  return {
    propertyId: hotel.propertyId,
    propertyName: hotel.name,
    audience: caller.role === "guest" ? "guest" : "staff",
    today: localTime(now, hotel.timeZone).date,
  };
}

/** Those of the documents that the caller may read at each hotel. A group with no documents has none. */
export async function policyLanguages(hotels: readonly Property[], context: Library): Promise<string[][]> {
  const [folder, uploads] = await Promise.all([
    folderOf(context).catch((error) => (error instanceof Refusal ? null : Promise.reject(error))),
    new Policies(context.scope).current(hotels),
  ]);
  const index = (folder?.index ?? new GroupIndex(null)).with(uploads.map(withoutText));
  return hotels.map((hotel) => index.languages(readerAt(hotel, context)));
}

/** Enough to tell where and for whom a document holds, with nothing to read or build. */
function withoutText(upload: PolicyVersion): StoredShelf {
  const document = { ...settingsOf(upload), passages: [] };
  return { propertyId: hotelOf(upload), documents: [document], index: {} };
}

/** For the page that shows a hotel what its documents lack. It is written with the search's audit record. */
export function countSearch(hotel: Property, answer: PolicyAnswer, { scope }: Library): Change[] {
  return [new PolicySearches(scope).count(hotel, answer)];
}
