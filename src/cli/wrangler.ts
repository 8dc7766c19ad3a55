// What every use of wrangler shares: the program, its environment and its configuration.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { parse } from "smol-toml";
import { PACKAGE_ROOT } from "./package-root.ts";

/** The program itself. Its `bin` would only add a process between us and it. */
export const WRANGLER: string = createRequire(import.meta.url).resolve("wrangler");

export const BUILD_FLAGS: readonly string[] = ["--tsconfig", join(PACKAGE_ROOT, "tsconfig.json")];

export const MIGRATIONS: string = join(PACKAGE_ROOT, "migrations");

/** In the order of applying. */
export function migrationNames(): string[] {
  return readdirSync(MIGRATIONS)
    .filter((name) => name.endsWith(".sql"))
    .sort();
}

/** Without these, wrangler calls Cloudflare and npm of its own accord. */
export const NO_TELEMETRY: Readonly<Record<string, string>> = {
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_SEND_ERROR_REPORTS: "false",
  WRANGLER_HIDE_BANNER: "true",
  WRANGLER_NO_SKILLS_UPDATE_PROMPTS: "true",
  WRANGLER_WRITE_LOGS: "false",
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
};

/** The parts of wrangler.toml that a command changes. */
export interface WorkerConfig {
  readonly main: string;
  readonly alias: Readonly<Record<string, string>>;
  readonly assets: object;
  readonly d1_databases: readonly { readonly migrations_dir: string }[];
  readonly kv_namespaces: readonly object[];
  readonly r2_buckets: readonly object[];
}

/** wrangler.toml with whole paths, since wrangler writes beside its config and the package may be read-only. */
export function packagedConfig(assetsDir: string): WorkerConfig {
  const packaged = parse(
    readFileSync(join(PACKAGE_ROOT, "wrangler.toml"), "utf8"),
  ) as unknown as WorkerConfig;
  return {
    ...packaged,
    main: join(PACKAGE_ROOT, packaged.main),
    alias: Object.fromEntries(
      Object.entries(packaged.alias).map(([name, path]) => [name, join(PACKAGE_ROOT, path)]),
    ),
    assets: { ...packaged.assets, directory: assetsDir },
    d1_databases: packaged.d1_databases.map((database) => ({
      ...database,
      migrations_dir: join(PACKAGE_ROOT, database.migrations_dir),
    })),
  };
}
