import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { progress } from "../output.ts";
import { PACKAGE_ROOT } from "../package-root.ts";
import { buildPolicyAssets } from "../policy-folder.ts";
import type { StateFolder } from "../state.ts";
import { fingerprint, watchPolicies } from "./policy-watch.ts";

const PACKAGED = join(PACKAGE_ROOT, "policy");

/**
 * Builds the indexes, and keeps them up to date until `stop`.
 * The demo's groups keep their packaged documents, unless the user's folder has its own for them.
 */
export async function indexPolicies(
  named: string | undefined,
  withDemo: boolean,
  state: StateFolder,
  stop: AbortSignal,
): Promise<void> {
  const policyDir = resolve(named ?? (existsSync("policy") ? "policy" : PACKAGED));
  const fallbackDir = withDemo ? PACKAGED : undefined;
  const rebuild = async (): Promise<void> => {
    const { groups } = await buildPolicyAssets({ policyDir, fallbackDir, assetsDir: state.assets });
    const counts = groups.map(({ groupId, documents }) => `${groupId} ${documents}`);
    progress(`Policy documents: ${counts.join(", ") || `none in ${policyDir}`}.`);
  };
  const complain = (problem: string): void => progress(`${problem} The last good policies keep serving.`);

  const built = await fingerprint(policyDir);
  await rebuild();
  void watchPolicies({ folder: policyDir, built, stop, rebuild, complain });
}
