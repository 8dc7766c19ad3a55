import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { isDocument } from "../../features/policies/formats/index.ts";
import { Refusal } from "../../kernel/refusal.ts";
import type { AdminApi } from "../api.ts";
import { messageOf } from "../failure.ts";
import { progress } from "../output.ts";
import { PACKAGED_POLICY } from "../package-root.ts";
import { filesBelow } from "../policy-files.ts";
import { buildPolicyAssets, type Place } from "../policy-folder.ts";
import { unmatchedFolders } from "../policy-places.ts";
import type { StateFolder } from "../state.ts";

const POLL_MS = 100;
/** A folder must hold still this long, so that a save in several steps is read once, and whole. */
const SETTLE_MS = 50;
/** A file that another program has locked comes free with no change to be seen. */
const RETRY_MS = 2000;

/** Differs whenever a document was edited, added, removed or replaced. */
export async function fingerprint(folder: string): Promise<string> {
  try {
    const marks = (await filesBelow(folder)).map((path) => {
      const file = isDocument(path) ? statSync(path, { throwIfNoEntry: false }) : undefined;
      return [path, file?.ino, file?.size, file?.mtimeMs, file?.ctimeMs];
    });
    return JSON.stringify(marks);
  } catch (error) {
    return String(error);
  }
}

export interface Watch {
  readonly folder: string;
  /** The folder's fingerprint from before the last build. */
  readonly built: string;
  readonly stop: AbortSignal;
  rebuild(): Promise<void>;
  /** Told once of each failure, however often it recurs. */
  complain(problem: string): void;
}

/** Polls, because file events differ between systems and end when the watched folder is replaced. */
export async function watchPolicies({ folder, built, stop, rebuild, complain }: Watch): Promise<void> {
  let handled = built;
  let failure: { problem: string; retryAt: number } | undefined;
  while (await pause(POLL_MS, stop)) {
    const seen = await fingerprint(folder);
    if (seen === handled && Date.now() < (failure?.retryAt ?? Infinity)) continue;
    if (!(await pause(SETTLE_MS, stop)) || seen !== (await fingerprint(folder))) continue;
    try {
      await rebuild();
      failure = undefined;
    } catch (error) {
      const problem = messageOf(error);
      if (seen !== handled || problem !== failure?.problem) complain(problem);
      // A refusal is about what a file says, and stands until the file changes.
      failure = { problem, retryAt: error instanceof Refusal ? Infinity : Date.now() + RETRY_MS };
    }
    handled = seen;
  }
}

/** False once stopped. */
function pause(milliseconds: number, signal: AbortSignal): Promise<boolean> {
  return setTimeout(milliseconds, true, { signal }).catch(() => false);
}

/** Compares the folders with the hotels of a server that is up, now and whenever the folders change. */
export type CheckFolders = (api: AdminApi) => Promise<void>;

/**
 * Builds the indexes, and keeps them up to date until `stop`.
 * The demo's groups keep their packaged documents, unless the user's folder has its own for them.
 */
export async function indexPolicies(
  named: string | undefined,
  withDemo: boolean,
  state: StateFolder,
  stop: AbortSignal,
): Promise<CheckFolders> {
  const policyDir = resolve(named ?? (existsSync("policy") ? "policy" : PACKAGED_POLICY));
  const fallbackDir = withDemo ? PACKAGED_POLICY : undefined;
  let places: readonly Place[] = [];
  let server: AdminApi | undefined;
  const checkFolders: CheckFolders = async (api) => {
    server = api;
    if (policyDir === resolve(PACKAGED_POLICY)) return;
    for (const warning of await unmatchedFolders(api, places)) progress(warning);
  };
  const rebuild = async (): Promise<void> => {
    const summary = await buildPolicyAssets({ policyDir, fallbackDir, assetsDir: state.assets });
    const counts = summary.groups.map(({ groupId, documents }) => `${groupId} ${documents}`);
    progress(`Policy documents: ${counts.join(", ") || `none in ${policyDir}`}.`);
    for (const warning of summary.warnings) progress(warning);
    const hasMoved = !isDeepStrictEqual(places, summary.places);
    places = summary.places;
    if (server && hasMoved) await checkFolders(server);
  };
  const complain = (problem: string): void => progress(`${problem} The last good policies keep serving.`);

  const built = await fingerprint(policyDir);
  await rebuild();
  void watchPolicies({ folder: policyDir, built, stop, rebuild, complain });
  return checkFolders;
}
