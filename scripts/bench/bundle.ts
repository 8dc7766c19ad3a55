import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { BUILD_FLAGS, NO_TELEMETRY, WRANGLER } from "../../src/cli/wrangler.ts";

export interface Bundle {
  readonly modulesRoot: string;
  readonly modules: { type: "ESModule" | "Text"; path: string }[];
}

/** The files that `wrangler deploy` would upload for this config. A dry run needs no account. */
export async function bundle(config: { main: string }, folder: string): Promise<Bundle> {
  const configFile = join(folder, "wrangler.json");
  const modulesRoot = join(folder, "bundle");
  mkdirSync(folder, { recursive: true });
  writeFileSync(configFile, JSON.stringify(config));
  const build = ["--config", configFile, ...BUILD_FLAGS];
  await promisify(execFile)(
    process.execPath,
    [WRANGLER, "deploy", "--dry-run", "--outdir", modulesRoot, ...build],
    { cwd: folder, env: { ...process.env, ...NO_TELEMETRY } },
  );
  const entry = `${basename(config.main, ".ts")}.js`;
  const texts = readdirSync(modulesRoot).filter(
    (file) => ![entry, `${entry}.map`, "README.md"].includes(file),
  );
  return {
    modulesRoot,
    modules: [
      { type: "ESModule", path: join(modulesRoot, entry) },
      ...texts.map((file) => ({ type: "Text" as const, path: join(modulesRoot, file) })),
    ],
  };
}
