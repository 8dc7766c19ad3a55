import { and, eq, gte, lte, min } from "drizzle-orm";
import { auditLog } from "../../../engine/audit/schema.ts";
import type { GroupDatabase } from "../../../engine/store/database.ts";

interface Size {
  /** Of the whole database, which all groups share. */
  readonly bytes: number;
  readonly length: number;
  /** The group's first record that is still in D1. */
  readonly oldest: { readonly seq: number; readonly at: string } | null;
}

export async function measure({ d1, groupId }: GroupDatabase): Promise<Size> {
  const { results, meta } = await d1
    .prepare(`SELECT seq, at, (SELECT max(seq) FROM audit_log WHERE hotel_group_id = ?1) AS length
      FROM audit_log WHERE hotel_group_id = ?1 ORDER BY seq LIMIT 1`)
    .bind(groupId)
    .all<{ seq: number; at: string; length: number }>();
  const [oldest = null] = results;
  return { bytes: meta.size_after, length: oldest?.length ?? 0, oldest };
}

/** The first record, up to `last`, that was written at or after this instant. */
export async function oldestSince(
  { db, groupId }: GroupDatabase,
  instant: string,
  last: number,
): Promise<number | null> {
  const where = and(eq(auditLog.hotel_group_id, groupId), lte(auditLog.seq, last), gte(auditLog.at, instant));
  const [row] = await db
    .select({ seq: min(auditLog.seq) })
    .from(auditLog)
    .where(where);
  return row?.seq ?? null;
}
