import { appendFile, open, rename, stat, writeFile } from "node:fs/promises";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import { linesOf } from "../audit-file.ts";
import { Failure, systemCode, unreadable } from "../failure.ts";
import { write } from "../output.ts";
import { type TemporaryFile, temporaryFile } from "../temporary-file.ts";
import type { Lines } from "./format.ts";
import type { Spool } from "./take.ts";

const BUFFER_LENGTH = 256 * 1024;

export interface Destination {
  writeLine(line: string): Promise<void>;
  finish(): Promise<void>;
}

/** A file appears under its name only once it is whole. Without a path the lines go to stdout. */
export async function openDestination(path: string | undefined): Promise<Destination> {
  if (path === undefined) return buffered(write, async () => {});
  const existing = await stat(path).catch(() => null);
  if (existing && !existing.isFile()) throw new Failure("invalid", `Cannot write ${path}: it is not a file.`);
  const partial = temporary(path);
  const file = await open(partial.path, "a");
  return buffered(
    (text) => file.appendFile(text),
    async () => {
      await file.sync();
      await file.close();
      await rename(partial.path, path);
      partial.remove();
    },
  );
}

export function fileSpool(): Spool {
  const { path } = temporary(join(tmpdir(), "hotel-tools-backup"));
  return {
    clear: () => writeFile(path, ""),
    add: (lines) => appendFile(path, lines.map((line) => `${line}\n`).join("")),
    lines: () => linesOf(path),
  };
}

export async function linesOfBackup(path: string): Promise<Lines> {
  const found = await stat(path).catch((error) => Promise.reject(unreadable(path, error)));
  if (!found.isFile()) throw new Failure("invalid", `${path} must be a file, since it is read twice.`);
  return () => linesOf(path);
}

/** These files hold guests' data, so they go when the process does, even at Ctrl-C. */
function temporary(stem: string): TemporaryFile {
  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
  try {
    return temporaryFile(stem);
  } catch (error) {
    const problem = systemCode(error) === "ENOENT" ? "its folder does not exist" : systemCode(error);
    throw new Failure("invalid", `Cannot write ${stem}: ${problem}.`);
  }
}

function buffered(send: (text: string) => Promise<void>, close: () => Promise<void>): Destination {
  let waiting = "";
  return {
    async writeLine(line: string): Promise<void> {
      waiting += `${line}\n`;
      if (waiting.length < BUFFER_LENGTH) return;
      await send(waiting);
      waiting = "";
    },
    async finish(): Promise<void> {
      await send(waiting);
      await close();
    },
  };
}
