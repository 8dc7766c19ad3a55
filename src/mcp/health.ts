import type { Commit, Entry } from "../engine/ledger/sequencer.ts";
import { loggable } from "../engine/store/database.ts";
import type { Directory } from "../engine/store/directory.ts";
import type { Sessions } from "./session.ts";

type Health =
  | { readonly status: "ok" }
  | { readonly status: "unavailable"; readonly cause: "database" | "commits"; readonly reason: string };

/** The name of the one object that watches all groups' commits. */
const WATCH = "health";

/** Anyone can read it, so it names no group. */
export async function healthOf(directory: Directory, sessions: Sessions): Promise<Health> {
  try {
    await directory.ping();
  } catch {
    return { status: "unavailable", cause: "database", reason: "The database does not answer." };
  }
  try {
    if (await sessions.getByName(WATCH).commitsWork()) return { status: "ok" };
  } catch (error) {
    console.error({ event: "health_unread", error: loggable(error) });
  }
  return { status: "unavailable", cause: "commits", reason: "Commits are failing. The storage may be full." };
}

export async function reportCommit(sessions: Sessions, { record }: Entry, commit: Commit): Promise<Commit> {
  if (commit.outcome !== "failed") return commit;
  try {
    await sessions.getByName(WATCH).noteFailedCommit(record.hotel_group_id);
  } catch (error) {
    console.error({ event: "health_untold", group: record.hotel_group_id, error: loggable(error) });
  }
  return commit;
}
