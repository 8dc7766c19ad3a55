import { spawnSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";

// drizzle-kit takes only a relative folder.
const SCRATCH = "node_modules/.cache/migrations-check";

/** Asks drizzle-kit for a migration in a copy of the folder: there must be none to make. */
export function migrationsAreCurrent(): boolean {
  rmSync(SCRATCH, { recursive: true, force: true });
  cpSync("migrations", SCRATCH, { recursive: true });
  const args = ["generate", "--dialect", "sqlite", "--schema", "./src/**/schema.ts", "--out", SCRATCH];
  const run = spawnSync(process.execPath, ["node_modules/drizzle-kit/bin.cjs", ...args], {
    encoding: "utf8",
  });
  rmSync(SCRATCH, { recursive: true, force: true });
  return run.stdout.includes("No schema changes");
}
