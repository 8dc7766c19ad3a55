import { and, eq, gt, lte, sql } from "drizzle-orm";
import type { Change, GroupDatabase } from "./database.ts";
import { retries } from "./schema.ts";
import { ONE_ROW_CHANGED, write } from "./sql.ts";

export type Retry = Omit<typeof retries.$inferSelect, "groupId">;

export function findRetry(
  { db, groupId }: GroupDatabase,
  callHash: string,
  now: string,
): Promise<Retry | undefined> {
  const where = and(eq(retries.groupId, groupId), eq(retries.callHash, callHash), gt(retries.expiresAt, now));
  return db.select().from(retries).where(where).get();
}

/** Of two racing calls with one hash, only the first goes through; the other then finds its result. */
export function rememberRetry(
  { db, groupId }: GroupDatabase,
  retry: Retry,
  now: string,
  replacedRef = "",
): Change[] {
  const upsert = db
    .insert(retries)
    .values({ ...retry, groupId })
    .onConflictDoUpdate({
      target: [retries.groupId, retries.callHash],
      set: retry,
      setWhere: sql`${lte(retries.expiresAt, now)} OR ${eq(retries.ref, replacedRef)}`,
    });
  return [write(upsert), ONE_ROW_CHANGED];
}
