import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { PACKAGE_ROOT } from "../../src/cli/package-root.ts";

const WRANGLER = fileURLToPath(import.meta.resolve("wrangler"));

const OFFLINE = {
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_SEND_ERROR_REPORTS: "false",
  WRANGLER_HIDE_BANNER: "true",
  WRANGLER_NO_SKILLS_UPDATE_PROMPTS: "true",
};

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
  const build = ["--config", configFile, "--tsconfig", join(PACKAGE_ROOT, "tsconfig.json")];
  await promisify(execFile)(
    process.execPath,
    [WRANGLER, "deploy", "--dry-run", "--outdir", modulesRoot, ...build],
    { cwd: folder, env: { ...process.env, ...OFFLINE } },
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
