import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { convertV4MiniflareOptions, Miniflare, type V4WorkerOptions } from "miniflare";
import { unstable_getMiniflareWorkerOptions } from "wrangler";
import { AdminApi } from "../../src/cli/api.ts";
import { PACKAGED_POLICY } from "../../src/cli/package-root.ts";
import { buildPolicyAssets } from "../../src/cli/policy-folder.ts";
import { configPath, writeConfig } from "../../src/cli/serve/config.ts";
import { migrate } from "../../src/cli/serve/wrangler.ts";
import { type StateFolder, stateFolder } from "../../src/cli/state.ts";
import { newHexKey } from "../../src/cli/variables.ts";
import { newSecret } from "../../src/kernel/ids.ts";
import { MAX_CALLS_PER_MINUTE } from "../../src/kernel/limits.ts";
import { bundle } from "./bundle.ts";

export type ServerName = "governed" | "plain" | "floor";

/** The three servers in one workerd, over one database, each on a port of its own. */
export interface Runtime {
  readonly urls: Readonly<Record<ServerName, URL>>;
  readonly admin: AdminApi;
  readonly operatorKey: string;
  readonly miniflare: Miniflare;
  stop(): Promise<void>;
}

const ASSETS_HOST = "export default { fetch: (request, env) => env.ASSETS.fetch(request) };";

/**
 * Not `wrangler dev`, whose proxies would cost more than the differences being measured. Each call of an object or
 * of D1 first waits `tripMs`.
 */
export async function startRuntime(tripMs = 0): Promise<Runtime> {
  const state = stateFolder(mkdtempSync(join(tmpdir(), "hotel-tools-bench-")));
  process.once("exit", () => rmSync(state.root, { recursive: true, force: true, maxRetries: 5 }));
  const operatorKey = newSecret();
  writeConfig(state, {
    DEPLOYMENT: "local",
    OPERATOR_KEY: operatorKey,
    CREDENTIALS_KEY: newHexKey(),
    AUDIT_SIGNING_KEY: newHexKey(),
    RATE_LIMIT_FRONT_DESK: String(MAX_CALLS_PER_MINUTE),
  });
  await buildPolicyAssets({ policyDir: PACKAGED_POLICY, assetsDir: state.assets });
  const [workers] = await Promise.all([buildWorkers(state), migrate(state, new AbortController().signal)]);

  const miniflare = new Miniflare(
    convertV4MiniflareOptions({
      cf: false,
      // Each call's log line is still written and read, but only trouble is shown.
      handleStructuredLogs: ({ level, message }) => level === "error" && console.error(message),
      resourcePersistencePath: join(state.data, "v3"),
      workers: workers.map((worker) => ({
        ...worker,
        bindings: { ...worker.bindings, TRIP_MS: tripMs },
        unsafeDirectSockets: [{ host: "127.0.0.1" }],
      })),
    }),
  );
  const urls = {
    governed: await miniflare.unsafeGetDirectURL("governed"),
    plain: await miniflare.unsafeGetDirectURL("plain"),
    floor: await miniflare.unsafeGetDirectURL("floor"),
  };
  const admin = new AdminApi(urls.governed.origin, operatorKey);
  return { urls, admin, operatorKey, miniflare, stop: () => miniflare.dispose() };
}

/** Ours gets every binding of wrangler.toml. The other two get its database and its build settings. */
function buildWorkers(state: StateFolder): Promise<V4WorkerOptions[]> {
  const config = JSON.parse(readFileSync(configPath(state), "utf8"));
  // Or wrangler notes on stdout which variables it read, and spoils --json.
  process.env.WRANGLER_LOG = "warn";
  // The rules say how to bundle, which is done by the time that Miniflare sees the code.
  const { modulesRules, ...bindings } = unstable_getMiniflareWorkerOptions(configPath(state)).workerOptions;
  // Locally, a Worker with assets is reached through two simulated routers, which the baselines would not pay for.
  const { assets, ...ours } = bindings as V4WorkerOptions;
  const assetsHost = {
    name: "assets",
    modules: true,
    script: ASSETS_HOST,
    compatibilityDate: ours.compatibilityDate,
    assets,
  };

  async function governed(): Promise<V4WorkerOptions> {
    const code = await bundle({ ...config, main: entryOf("governed") }, join(state.root, "governed"));
    return { ...ours, ...code, name: "governed", serviceBindings: { ASSETS: assetsHost.name } };
  }

  async function baseline(name: ServerName): Promise<V4WorkerOptions> {
    const { compatibility_date, compatibility_flags, minify } = config;
    const build = { name, main: entryOf(name), compatibility_date, compatibility_flags, minify };
    const { compatibilityDate, compatibilityFlags, d1Databases } = ours;
    const code = await bundle(build, join(state.root, name));
    return { ...code, name, compatibilityDate, compatibilityFlags, d1Databases };
  }

  return Promise.all([governed(), baseline("plain"), baseline("floor"), assetsHost]);
}

function entryOf(name: ServerName): string {
  return join(import.meta.dirname, "workers", `${name}.ts`);
}
