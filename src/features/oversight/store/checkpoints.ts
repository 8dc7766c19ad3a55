import { and, asc, desc, eq, gt, sql } from "drizzle-orm";
import { postJson } from "../../../connectors/webhook.ts";
import type { Checkpoint } from "../../../engine/audit/checkpoint.ts";
import { EMPTY_CHAIN, type Receipt } from "../../../engine/audit/record.ts";
import { auditLog } from "../../../engine/audit/schema.ts";
import type { EffectKind } from "../../../engine/outbox/effect.ts";
import { queueEffect } from "../../../engine/outbox/store.ts";
import type { Change, GroupDatabase } from "../../../engine/store/database.ts";
import { insertNew, write } from "../../../engine/store/sql.ts";
import { chainChecks, checkpoints, checkpointUrls } from "../schema.ts";

export async function chainHead({ db, groupId }: GroupDatabase): Promise<Receipt> {
  const [head = EMPTY_CHAIN] = await db
    .select({ seq: auditLog.seq, hash: auditLog.hash })
    .from(auditLog)
    .where(eq(auditLog.hotel_group_id, groupId))
    .orderBy(desc(auditLog.seq))
    .limit(1);
  return head;
}

export async function lastVerified({ db, groupId }: GroupDatabase): Promise<Receipt> {
  return (await db.select().from(chainChecks).where(eq(chainChecks.groupId, groupId)).get()) ?? EMPTY_CHAIN;
}

export function lastCheckpoint({ db, groupId }: GroupDatabase): Promise<Checkpoint | undefined> {
  const inGroup = eq(checkpoints.hotel_group_id, groupId);
  return db.select().from(checkpoints).where(inGroup).orderBy(desc(checkpoints.size)).limit(1).get();
}

export function checkpointsAfter(
  { db, groupId }: GroupDatabase,
  size: number,
  limit: number,
): Promise<Checkpoint[]> {
  const where = and(eq(checkpoints.hotel_group_id, groupId), gt(checkpoints.size, size));
  return db.select().from(checkpoints).where(where).orderBy(asc(checkpoints.size)).limit(limit);
}

/** It also queues the group's copy. Of two that sign the same head at once, the second loses the race. */
export function saveCheckpoint(database: GroupDatabase, checkpoint: Checkpoint): Change[] {
  const when = sql`EXISTS (SELECT 1 FROM ${checkpointUrls} WHERE ${checkpointUrls.groupId} = ${database.groupId})`;
  return [
    ...insertNew(database, checkpoints, checkpoint),
    queueEffect(database, postCheckpoint, checkpoint, { when }),
  ];
}

/** For the end of a segment. No copy is posted, since a size below the last would look like a cut log. */
export function keepCheckpoint({ db }: GroupDatabase, checkpoint: Checkpoint): Change {
  return write(db.insert(checkpoints).values(checkpoint).onConflictDoNothing());
}

export async function findCheckpointUrl({ db, groupId }: GroupDatabase): Promise<string | undefined> {
  return (await db.select().from(checkpointUrls).where(eq(checkpointUrls.groupId, groupId)).get())?.url;
}

export function saveCheckpointUrl({ db, groupId }: GroupDatabase, url: string): Change {
  const insert = db.insert(checkpointUrls).values({ groupId, url });
  return write(insert.onConflictDoUpdate({ target: checkpointUrls.groupId, set: { url } }));
}

export function dropCheckpointUrl({ db, groupId }: GroupDatabase): Change {
  return write(db.delete(checkpointUrls).where(eq(checkpointUrls.groupId, groupId)));
}

export const postCheckpoint: EffectKind<Checkpoint> = {
  name: "checkpoint.post",
  describe: ({ size }) => `Checkpoint of record ${size}`,
  async deliver({ payload }, { database }) {
    const url = await findCheckpointUrl(database);
    if (url !== undefined) await postJson(url, payload);
    return { facts: { detail: url === undefined ? "dropped: no address" : "delivered" }, changes: [] };
  },
};
