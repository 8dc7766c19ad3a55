import { askShield } from "./connectors/shield.ts";
import { readAsset } from "./engine/assets.ts";
import { commitThrough, type LedgerObject } from "./engine/ledger/ledger.ts";
import type { Services } from "./engine/services.ts";
import { databaseOf, type GroupDatabase } from "./engine/store/database.ts";
import { Directory } from "./engine/store/directory.ts";
import { scopeOf, wholeGroup } from "./engine/store/scope.ts";
import type { Conversations } from "./features/copilot/agent.ts";
import { CATALOGUE, FEATURES } from "./features.ts";
import { readSettings } from "./kernel/settings.ts";
import { reportCommit } from "./mcp/health.ts";
import type { Sessions } from "./mcp/session.ts";

/** The bindings of wrangler.toml. The variables beside them are read by `readSettings`. */
export interface Env {
  readonly DB: D1Database;
  readonly ARCHIVE?: R2Bucket;
  readonly OAUTH_KV: KVNamespace;
  readonly SESSIONS: Sessions;
  readonly LEDGERS: DurableObjectNamespace<LedgerObject>;
  readonly CONVERSATIONS: Conversations;
  readonly ASSETS: Fetcher;
}

/** Builds a value once for each `env`, which lives as long as its isolate. */
export function oncePerEnv<Value>(build: (env: Env) => Value): (env: Env) => Value {
  const built = new WeakMap<Env, Value>();
  return (env) => {
    const value = built.get(env) ?? build(env);
    built.set(env, value);
    return value;
  };
}

export const servicesOf = oncePerEnv((env): Services => {
  const settings = readSettings(env);
  const database = (groupId: string): GroupDatabase => databaseOf(env.DB, groupId, env.ARCHIVE);
  return {
    settings,
    features: FEATURES,
    askShield: (path, body) => askShield(settings, path, body),
    catalogue: CATALOGUE,
    throttle: (name, perMinute) => env.SESSIONS.getByName(name).takeTry(perMinute),
    directory: new Directory(env.DB),
    database,
    wholeGroup: (groupId) => wholeGroup(database(groupId)),
    scopeFor: (caller) => scopeOf(database(caller.groupId), caller, new Date().toISOString()),
    commit: async (entry) => reportCommit(env.SESSIONS, entry, await commitThrough(env.LEDGERS, entry)),
    asset: (path) => readAsset(env.ASSETS, path),
    hurry: (groupId, routine, afterMs) => env.LEDGERS.getByName(groupId).hurry(groupId, routine, afterMs),
    memory: async (groupId, run) => JSON.parse(await env.LEDGERS.getByName(groupId).memory(groupId, run)),
    tries: (groupId) => env.LEDGERS.getByName(groupId).tries(groupId),
    conversations: env.CONVERSATIONS,
  };
});
