import { LRUCache } from "lru-cache";
import type { ToolContext } from "../../engine/tools/define.ts";
import { parseJson } from "../../kernel/json.ts";
import { unavailable } from "../../kernel/refusal.ts";
import { ASSET_FOLDER, ASSET_FORMAT, type PolicyAsset } from "./documents/asset.ts";
import { GroupIndex } from "./search/group-index.ts";

/** Parsed, an asset takes a few times its size, and an isolate has 128 MB. */
const MAX_CACHED_CHARACTERS = 12_000_000;

type ReadAsset = ToolContext["asset"];

interface Loaded {
  readonly index: GroupIndex;
  readonly characters: number;
}

/**
 * Loads a group's index once for each isolate; new assets always come with a new isolate.
 * Only finished values are kept: workerd cancels a promise when the request that made it ends.
 */
export function policyLoader(
  maxCachedCharacters: number = MAX_CACHED_CHARACTERS,
): (groupId: string, read: ReadAsset) => Promise<GroupIndex> {
  const cache = new LRUCache<string, Loaded>({
    maxSize: maxCachedCharacters,
    // An index over the limit is kept alone, or every search would load it again.
    sizeCalculation: ({ characters }) => Math.min(characters, maxCachedCharacters),
  });
  return async (groupId, read) => {
    const loaded = cache.get(groupId) ?? (await load(read, groupId));
    cache.set(groupId, loaded);
    return loaded.index;
  };
}

async function load(read: ReadAsset, groupId: string): Promise<Loaded> {
  const json = await read(ASSET_FOLDER);
  if (json === null) {
    throw unavailable`This group's policy index has not been built or could not be read. Do not guess: ask the front desk.`;
  }
  const asset = parseJson(json) as PolicyAsset | null | undefined;
  if (asset?.format !== ASSET_FORMAT || asset.groupId !== groupId) {
    throw unavailable`This group's policy index must be built again. Do not guess: ask the front desk.`;
  }
  return { index: new GroupIndex(asset), characters: json.length };
}
