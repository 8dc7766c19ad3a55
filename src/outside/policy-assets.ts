import { LRUCache } from "lru-cache";
import { unavailable } from "../domain/refusal.ts";
import { ASSET_FORMAT, assetPath, type PolicyAsset } from "../policy/asset.ts";
import { GroupIndex } from "../policy/group-index.ts";
import type { PolicyIndex } from "../policy/search.ts";

/** Parsed, an asset takes a few times its size, and an isolate has 128 MB. */
const MAX_CACHED_CHARACTERS = 12_000_000;

interface Loaded {
  readonly index: PolicyIndex;
  readonly characters: number;
}

/**
 * Loads a group's index once for each isolate; new assets always come with a new isolate.
 * Only finished values are kept: workerd cancels a promise when the request that made it ends.
 */
export function policyLoader(
  assets: Fetcher,
  maxCachedCharacters: number = MAX_CACHED_CHARACTERS,
): (groupId: string) => Promise<PolicyIndex> {
  const cache = new LRUCache<string, Loaded>({
    maxSize: maxCachedCharacters,
    // An index over the limit is kept alone, or every search would load it again.
    sizeCalculation: ({ characters }) => Math.min(characters, maxCachedCharacters),
  });
  return async (groupId) => {
    const loaded = cache.get(groupId) ?? (await load(assets, groupId));
    cache.set(groupId, loaded);
    return loaded.index;
  };
}

async function load(assets: Fetcher, groupId: string): Promise<Loaded> {
  const json = await download(assets, groupId);
  if (json === null) {
    throw unavailable`This group's policy index has not been built or could not be read. Do not guess: ask the front desk.`;
  }
  const asset = parseAsset(json);
  if (asset?.format !== ASSET_FORMAT || asset.groupId !== groupId) {
    throw unavailable`This group's policy index must be built again. Do not guess: ask the front desk.`;
  }
  return { index: new GroupIndex(asset), characters: json.length };
}

async function download(assets: Fetcher, groupId: string): Promise<string | null> {
  try {
    // The binding ignores the host.
    const response = await assets.fetch(`https://assets.invalid/${assetPath(groupId)}`);
    const body = await response.text();
    return response.ok ? body : null;
  } catch {
    return null;
  }
}

function parseAsset(json: string): PolicyAsset | null {
  try {
    return JSON.parse(json);
  } catch {
    return null;
  }
}
