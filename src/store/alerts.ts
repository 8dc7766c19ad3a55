// What the alerts look at, in a whole group. Only the scheduled jobs come here.
import { and, eq, gt, lte, sql } from "drizzle-orm";
import { auditLog, isNotable } from "../engine/audit/schema.ts";
import type { GroupDatabase } from "../engine/store/database.ts";
import { countUpTo } from "../engine/store/paging.ts";

export type Notable = "denials" | "removals";

const MAX_COUNTED = 100_000;

/** Calls that were denied, or whose reply lost an instruction, after `from` and up to `to`. */
export function countNotable(
  database: GroupDatabase,
  what: Notable,
  from: string,
  to: string,
): Promise<number> {
  const where = and(
    eq(auditLog.hotel_group_id, database.groupId),
    isNotable,
    gt(auditLog.at, from),
    lte(auditLog.at, to),
    what === "denials" ? eq(auditLog.status, "denied") : sql`${auditLog.removals} > 0`,
  );
  return countUpTo(database, { table: auditLog, where }, MAX_COUNTED);
}
