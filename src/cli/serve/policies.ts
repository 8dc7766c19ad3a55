import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { progress } from "../output.ts";
import { PACKAGED_POLICY } from "../package-root.ts";
import { buildPolicyAssets } from "../policy-folder.ts";
import type { StateFolder } from "../state.ts";
import { fingerprint, watchPolicies } from "./policy-watch.ts";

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
  const policyDir = resolve(named ?? (existsSync("policy") ? "policy" : PACKAGED_POLICY));
  const fallbackDir = withDemo ? PACKAGED_POLICY : undefined;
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
