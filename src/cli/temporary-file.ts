// Temporary files can hold guests' data. One goes with its process, or with the next run if that was killed.
import { randomUUID } from "node:crypto";
import { existsSync, lstatSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { DAY_MS } from "../kernel/dates.ts";
import { messageOf, systemCode } from "./failure.ts";
import { lockFile } from "./file-lock.ts";
import { progress } from "./output.ts";

const OWNER_ONLY = 0o600;
/** What a name has after its stem. The first release's spool had a hyphen and no ending. */
const SUFFIX = /[.-][0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}(\.partial)?$/;
/** Ends the name of an empty file beside it, which is locked for as long as its owner runs. */
const LOCK = ".hotel-tools-lock";

export interface TemporaryFile {
  readonly path: string;
  /** Also to be called once the file has been renamed. */
  remove(): void;
}

/** Makes an empty, private file whose path starts with `stem`, after clearing its folder of abandoned ones. */
export function temporaryFile(stem: string): TemporaryFile {
  removeAbandoned(stem);
  const path = `${stem}.${randomUUID()}.partial`;
  // Locked first, so that no other run ever sees the file with a free lock.
  const unlock = claim(path);
  const remove = (): void => {
    process.off("exit", remove);
    unlock?.();
    removeWithLock(path);
  };
  process.once("exit", remove);
  writeFileSync(path, "", { flag: "wx", mode: OWNER_ONLY });
  return { path, remove };
}

function claim(path: string): (() => void) | null {
  writeFileSync(path + LOCK, "", { flag: "wx", mode: OWNER_ONLY });
  try {
    const unlock = lockFile(path + LOCK);
    if (unlock) return unlock;
  } catch {
    // Some network drives have no locks. The file is then judged by its age.
  }
  rmSync(path + LOCK);
  return null;
}

function removeAbandoned(stem: string): void {
  const folder = dirname(stem);
  for (const name of namesIn(folder).filter((name) => SUFFIX.test(name))) {
    const path = join(folder, name);
    try {
      if (isAbandoned(path, basename(stem))) removeWithLock(path);
    } catch (error) {
      if (existsSync(path)) progress(`Cannot clear away the temporary file ${path}: ${messageOf(error)}`);
    }
  }
}

/** A drop folder can be written to and not listed. */
function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (systemCode(error) === "EACCES") return [];
    throw error;
  }
}

function isAbandoned(path: string, stemName: string): boolean {
  const file = lstatSync(path);
  if (!file.isFile()) return false;
  if (!existsSync(path + LOCK))
    return basename(path).replace(SUFFIX, "") === stemName && Date.now() - file.mtimeMs > DAY_MS;
  // Another user's lock cannot be opened, and their file is for their own next run.
  if (process.getuid && file.uid !== process.getuid()) return false;
  const unlock = lockFile(path + LOCK);
  unlock?.();
  return unlock !== null;
}

function removeWithLock(path: string): void {
  for (const file of [path, path + LOCK]) rmSync(file, { force: true });
}
