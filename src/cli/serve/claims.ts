// The two things that a server needs to itself: its state folder and its port.
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { Failure, messageOf, systemCode } from "../failure.ts";
import { lockFile } from "../file-lock.ts";
import type { StateFolder } from "../state.ts";
import { requireRoom } from "./disk.ts";

export const HOST = "127.0.0.1";

/** Below the range that the system hands out, where any connection could take the port before wrangler does. */
const SPARE_PORTS = [20_000, 32_000] as const;
const MAX_PORT_TRIES = 20;

/** Returns the function that lets go. */
export function lockState(state: StateFolder): () => void {
  createFolder(state);
  requireRoom(state.root);
  const unlock = lockFile(state.lock);
  if (unlock) return unlock;
  throw new Failure(
    "conflict",
    `A server is already running on ${state.root}. Stop it, or give this one its own --state and --port.`,
  );
}

function createFolder({ root }: StateFolder): void {
  try {
    const isNew = mkdirSync(root, { recursive: true, mode: 0o700 }) !== undefined;
    // Keys and guests' data must not slip into the user's repository.
    if (isNew) writeFileSync(join(root, ".gitignore"), "*\n");
  } catch (error) {
    throw new Failure("invalid", `Cannot use ${root} as the state folder: ${messageOf(error)}`);
  }
}

/** The port that was asked for if it is free, or any free one for 0. */
export async function freePort(wanted: number): Promise<number> {
  for (let tries = 1; ; tries++) {
    const port = wanted || randomInt(...SPARE_PORTS);
    const code = await listenError(port);
    if (code === null) return port;
    if (wanted === 0 && tries < MAX_PORT_TRIES) continue;
    const problem = code === "EADDRINUSE" ? "is in use" : `cannot be opened (${code})`;
    throw new Failure("conflict", `Port ${port} ${problem}. Choose another with --port; 0 picks a free one.`);
  }
}

async function listenError(port: number): Promise<string | null> {
  const probe = createServer().listen(port, HOST);
  try {
    await once(probe, "listening");
    probe.close();
    return null;
  } catch (error) {
    return systemCode(error) ?? messageOf(error);
  }
}
