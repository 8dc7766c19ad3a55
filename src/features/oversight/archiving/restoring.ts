import type { Change, GroupDatabase } from "../../../engine/store/database.ts";
import type { Settings } from "../../../kernel/settings.ts";
import { dueThrough } from "./due.ts";
import { planSegment } from "./segment.ts";

/**
 * Archives what is due of a log that is being restored, which may be larger than a database. It signs
 * nothing, since the backup's own checkpoints are in place by now.
 */
export async function archiveRestored(database: GroupDatabase, settings: Settings): Promise<Change[]> {
  if (database.archive === undefined) return [];
  const now = new Date().toISOString();
  const plan = await planSegment(database, { through: await dueThrough(database, settings, now), now });
  return plan.kind === "move" ? plan.changes : [];
}
