import { and, eq, gt, lte } from "drizzle-orm";
import type { Change, GroupDatabase } from "./database.ts";
import { replies } from "./schema.ts";
import { ONE_ROW_CHANGED, write } from "./sql.ts";

type SealedReply = Omit<typeof replies.$inferSelect, "groupId">;

export function findReply(
  { db, groupId }: GroupDatabase,
  keyHash: string,
  now: string,
): Promise<SealedReply | undefined> {
  const where = and(eq(replies.groupId, groupId), eq(replies.keyHash, keyHash), gt(replies.expiresAt, now));
  return db.select().from(replies).where(where).get();
}

/** Of two racing sends with one key, only the first goes through. */
export function keepReply({ db, groupId }: GroupDatabase, reply: SealedReply, now: string): Change[] {
  const upsert = db
    .insert(replies)
    .values({ ...reply, groupId })
    .onConflictDoUpdate({
      target: [replies.groupId, replies.keyHash],
      set: reply,
      setWhere: lte(replies.expiresAt, now),
    });
  return [write(upsert), ONE_ROW_CHANGED];
}
