import { cpSync, existsSync, mkdirSync, opendirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { unreadable } from "../failure.ts";
import { PACKAGE_ROOT } from "../package-root.ts";
import { buildPolicyAssets } from "../policy-folder.ts";
import type { StateFolder } from "../state.ts";

const PACKAGED = join(PACKAGE_ROOT, "policy");

/** The folders to index. Where two have documents for a group, the later one's replace the earlier one's. */
export function policyFolders(named: string | undefined, withDemo: boolean): string[] {
  if (named === undefined && !existsSync("policy")) return [PACKAGED];
  const own = resolve(named ?? "policy");
  try {
    opendirSync(own).closeSync();
  } catch (error) {
    throw unreadable(`the policy folder ${own}`, error);
  }
  return withDemo && own !== PACKAGED ? [PACKAGED, own] : [own];
}

export async function buildIndexes(folders: readonly string[], state: StateFolder): Promise<void> {
  const scratch = join(state.worker, "policy-build");
  // The index of a group whose documents are gone must go too.
  rmSync(join(state.assets, "policy"), { recursive: true, force: true });
  for (const policyDir of folders) {
    rmSync(scratch, { recursive: true, force: true });
    mkdirSync(scratch, { recursive: true });
    await buildPolicyAssets({ policyDir, assetsDir: scratch });
    cpSync(scratch, state.assets, { recursive: true });
  }
  rmSync(scratch, { recursive: true, force: true });
}
