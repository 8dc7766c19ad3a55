import { LRUCache } from "lru-cache";
import type { ToolContext } from "../../engine/tools/define.ts";
import { parseJson } from "../../kernel/json.ts";
import { unavailable } from "../../kernel/refusal.ts";
import {
  ASSET_FOLDER,
  ASSET_FORMAT,
  type PolicyAsset,
  type StoredDocument,
  type StoredShelf,
} from "./documents/asset.ts";
import { buildShelf } from "./documents/build.ts";
import { hotelOf, UPLOAD_ROOM } from "./rules.ts";
import { GroupIndex } from "./search/group-index.ts";
import type { Policies, PolicyVersion } from "./store/documents.ts";

/** Parsed, an asset takes a few times its size, and an isolate has 128 MB. */
const MAX_CACHED_CHARACTERS = 12_000_000;
/** What even the smallest entry is taken to weigh. */
const OVERHEAD_CHARACTERS = 1000;
/** A passage takes memory however short its text is. */
const PASSAGE_CHARACTERS = 100;
/** All that one search can need: a hotel's uploads and its group's. With less, each search would evict the next one's. */
const MAX_CACHED_UPLOAD_BYTES = 2 * weightOf(UPLOAD_ROOM);

type ReadAsset = ToolContext["asset"];

/** What was deployed from a group's folder. */
export interface Folder {
  readonly index: GroupIndex;
  readonly shelves: readonly StoredShelf[];
}

interface Loaded {
  readonly folder: Folder | null;
  readonly characters: number;
}

/**
 * Loads a group's index, or finds that it has none, once for each isolate; new assets always come with a new isolate.
 * Only finished values are kept: workerd cancels a promise when the request that made it ends.
 */
export function policyLoader(
  maxCachedCharacters: number = MAX_CACHED_CHARACTERS,
): (groupId: string, read: ReadAsset) => Promise<Folder | null> {
  const cache = cacheOf<Loaded>(maxCachedCharacters);
  return async (groupId, read) => {
    const loaded = cache.get(groupId) ?? (await load(read, groupId));
    cache.set(groupId, loaded);
    return loaded.folder;
  };
}

async function load(read: ReadAsset, groupId: string): Promise<Loaded> {
  const json = await read(ASSET_FOLDER);
  if (json === null) return { folder: null, characters: OVERHEAD_CHARACTERS };
  const asset = parseJson(json) as PolicyAsset | null | undefined;
  if (asset?.format !== ASSET_FORMAT || asset.groupId !== groupId) {
    throw unavailable`This group's policy index must be built again. Do not guess: ask the front desk.`;
  }
  return { folder: { index: new GroupIndex(asset), shelves: asset.shelves }, characters: json.length };
}

/** Builds each uploaded version's shelf once for each isolate. A version never changes, so none goes stale. */
export function shelfLoader(): (
  version: PolicyVersion,
  policies: Policies,
  rules: GroupIndex["rules"],
) => Promise<StoredShelf> {
  const cache = cacheOf<{ shelf: StoredShelf; characters: number }>(MAX_CACHED_UPLOAD_BYTES);
  return async (version, policies, rules) => {
    // A restore can take a document back to before a version, whose number is then given again.
    const key = JSON.stringify([version.groupId, version.policyId, version.version, version.addedAt]);
    const known = cache.get(key);
    if (known) return known.shelf;
    const markdown = await policies.textOf(version);
    const shelf = buildShelf(hotelOf(version), [{ ...settingsOf(version), markdown }], rules);
    cache.set(key, { shelf, characters: weightOf({ ...version, documents: 1 }) });
    return shelf;
  };
}

function weightOf({ documents, passages, bytes }: typeof UPLOAD_ROOM): number {
  return documents * OVERHEAD_CHARACTERS + passages * PASSAGE_CHARACTERS + bytes;
}

export function settingsOf(stored: PolicyVersion): Omit<StoredDocument, "passages"> {
  const { name, audience, language, effectiveFrom, effectiveTo } = stored;
  const hotel = hotelOf(stored);
  return {
    sourceFile: hotel === null ? name : `${hotel}/${name}`,
    version: String(stored.version),
    lastUpdated: stored.addedAt.slice(0, 10),
    audience,
    language,
    effectiveFrom,
    effectiveTo,
  };
}

function cacheOf<Entry extends { readonly characters: number }>(most: number): LRUCache<string, Entry> {
  // An entry over the limit is kept alone, or every search would load it again.
  return new LRUCache({ maxSize: most, sizeCalculation: ({ characters }) => Math.min(characters, most) });
}
