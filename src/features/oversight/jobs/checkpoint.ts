import { type Checkpoint, signCheckpoint } from "../../../engine/audit/checkpoint.ts";
import { LogReader } from "../../../engine/audit/store.ts";
import type { Job } from "../../../engine/jobs/job.ts";
import type { GroupDatabase } from "../../../engine/store/database.ts";
import { conflict } from "../../../kernel/refusal.ts";
import { chainHead, lastCheckpoint, saveCheckpoint } from "../store/checkpoints.ts";

/** Signs even when nothing happened, so that a missing checkpoint is itself a sign. */
export const hourlyCheckpoint: Job = {
  name: "audit.checkpoint",
  once: true,
  async due({ database, now, services }) {
    const signingKey = services.settings.AUDIT_SIGNING_KEY;
    if (signingKey === undefined) return [];
    const checkpoint = await nextCheckpoint(database, signingKey, now);
    return [
      {
        facts: { detail: "signed", target: checkpoint.key_id },
        changes: saveCheckpoint(database, checkpoint),
      },
    ];
  },
};

/** Signs the head as it stands before the checkpoint's own record, so that an export made just before reaches it. */
export async function nextCheckpoint(
  database: GroupDatabase,
  signingKey: string,
  now: string,
): Promise<Checkpoint> {
  await requireLastCheckpoint(database);
  return signCheckpoint(signingKey, database.groupId, await chainHead(database), now);
}

export async function requireLastCheckpoint(database: GroupDatabase): Promise<void> {
  const previous = await lastCheckpoint(database);
  if (previous && !(await new LogReader(database).holds({ seq: previous.size, hash: previous.head_hash }))) {
    throw conflict`The log no longer holds record ${previous.size} as the last checkpoint signed it, so nothing was signed. Export the log and check it with "hotel-tools audit verify".`;
  }
}
