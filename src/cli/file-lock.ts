import { DatabaseSync } from "node:sqlite";
import { messageOf } from "./failure.ts";

/**
 * Returns the function that lets go, or null if the lock is held. SQLite's is the one file lock that Node has on
 * every system, and unlike a file with a process id in it, it ends with its process however that dies.
 */
export function lockFile(path: string): (() => void) | null {
  const lock = new DatabaseSync(path);
  try {
    lock.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    return () => lock.close();
  } catch (error) {
    lock.close();
    if (messageOf(error).includes("locked")) return null;
    throw error;
  }
}
