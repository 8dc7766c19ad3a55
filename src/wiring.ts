import { askShield } from "./connectors/shield.ts";
import { postJson, postToWebhook } from "./connectors/webhook.ts";
import { commitThrough, type Ledger } from "./engine/ledger/ledger.ts";
import { Catalogue } from "./engine/pipeline/catalogue.ts";
import type { Services } from "./engine/services.ts";
import { databaseOf } from "./engine/store/database.ts";
import { Directory } from "./engine/store/directory.ts";
import type { Conversations } from "./features/copilot/agent.ts";
import { policyLoader } from "./features/policies/load.ts";
import { readSettings } from "./kernel/settings.ts";
import type { Sessions } from "./mcp/session.ts";
import { CATALOGUE, RESOURCES } from "./tools/catalogue.ts";

/** The bindings of wrangler.toml. The variables beside them are read by `readSettings`. */
export interface Env {
  readonly DB: D1Database;
  readonly OAUTH_KV: KVNamespace;
  readonly SESSIONS: Sessions;
  readonly LEDGERS: DurableObjectNamespace<Ledger>;
  readonly CONVERSATIONS: Conversations;
  readonly ASSETS: Fetcher;
}

const catalogue = new Catalogue(CATALOGUE, RESOURCES);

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
  return {
    settings,
    askShield: (path, body) => askShield(settings, path, body),
    catalogue,
    directory: new Directory(env.DB),
    database: (groupId) => databaseOf(env.DB, groupId),
    commit: (entry) => commitThrough(env.LEDGERS, entry),
    postToWebhook,
    postJson,
    policies: policyLoader(env.ASSETS),
  };
});
