import type { ToolContext } from "../../engine/tools/define.ts";
import { unavailable } from "../../kernel/refusal.ts";
import { ASSET_FOLDER, ASSET_FORMAT, type PolicyAsset } from "./documents/asset.ts";
import { GroupIndex } from "./search/group-index.ts";
import type { PolicyIndex } from "./search/search.ts";

/** Parsed, an asset takes a few times its size, and an isolate has 128 MB. */
const MAX_CACHED_CHARACTERS = 12_000_000;

type ReadAsset = ToolContext["asset"];

interface Loaded {
  readonly index: PolicyIndex;
  readonly characters: number;
}

/**
 * Loads a group's index once for each isolate; new assets always come with a new isolate.
 * Only finished values are kept: workerd cancels a promise when the request that made it ends.
 */
export function policyLoader(
  maxCachedCharacters: number = MAX_CACHED_CHARACTERS,
): (groupId: string, read: ReadAsset) => Promise<PolicyIndex> {
  const cache = new Map<string, Loaded>();
  return async (groupId, read) => {
    const loaded = cache.get(groupId) ?? (await load(read, groupId));
    // A Map keeps the order of insertion, so this leaves the least recently used group first.
    cache.delete(groupId);
    makeRoom(cache, maxCachedCharacters - loaded.characters);
    cache.set(groupId, loaded);
    return loaded.index;
  };
}

function makeRoom(cache: Map<string, Loaded>, allowedCharacters: number): void {
  let held = [...cache.values()].reduce((sum, { characters }) => sum + characters, 0);
  for (const [groupId, { characters }] of cache) {
    if (held <= allowedCharacters) return;
    cache.delete(groupId);
    held -= characters;
  }
}

async function load(read: ReadAsset, groupId: string): Promise<Loaded> {
  const json = await read(ASSET_FOLDER);
  if (json === null) {
    throw unavailable`This group's policy index has not been built or could not be read. Do not guess: ask the front desk.`;
  }
  const asset = parseAsset(json);
  if (asset?.format !== ASSET_FORMAT || asset.groupId !== groupId) {
    throw unavailable`This group's policy index must be built again. Do not guess: ask the front desk.`;
  }
  return { index: new GroupIndex(asset), characters: json.length };
}

function parseAsset(json: string): PolicyAsset | null {
  try {
    return JSON.parse(json);
  } catch {
    return null;
  }
}
