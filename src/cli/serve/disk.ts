// On a full disk wrangler neither starts nor ends, and says nothing, so `serve` looks for itself.
import { statfsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { Failure } from "../failure.ts";

const MEGABYTE = 1024 * 1024;
/** For the built Worker, a new database and the demo. */
const START_MEGABYTES = 50;
const POLL_MS = 1000;

export function requireRoom(folder: string, megabytes = START_MEGABYTES): void {
  const { bavail, bsize, blocks } = statfsSync(folder);
  // Some network drives give no sizes at all.
  if (blocks === 0 || bavail * bsize >= megabytes * MEGABYTE) return;
  throw new Failure(
    "unavailable",
    `The disk that holds ${folder} is full. A start needs ${START_MEGABYTES} MB free. Make room, or give another --state.`,
  );
}

/** Gives up on the work if the disk fills meanwhile. */
export async function unlessDiskFills<Result>(folder: string, work: Promise<Result>): Promise<Result> {
  const settled = Promise.allSettled([work]);
  while (!(await Promise.race([settled, setTimeout(POLL_MS, false, { ref: false })]))) requireRoom(folder, 1);
  return work;
}
