import { and, eq, inArray, lte } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Change, GroupDatabase } from "./database.ts";
import { countUpTo } from "./paging.ts";
import { write } from "./sql.ts";
import { rulesOf } from "./table.ts";

export interface Sweep {
  readonly name: string;
  readonly count: number;
  readonly change: Change;
}

/** For each short-lived table that has expired rows, the deletion of up to `most` of them. */
export async function planSweeps(
  database: GroupDatabase,
  tables: readonly SQLiteTable[],
  now: string,
  most: number,
): Promise<Sweep[]> {
  const { db, groupId } = database;
  const sweeps: Sweep[] = [];
  for (const table of tables) {
    const { shortLived, key: [group, key] = [] } = rulesOf(table);
    if (!shortLived || !group || !key) continue;
    const where = and(eq(group, groupId), lte(shortLived.until, now));
    const count = await countUpTo(database, { table, where }, most);
    const some = db.select({ key }).from(table).where(where).limit(most);
    const change = write(db.delete(table).where(and(eq(group, groupId), inArray(key, some))));
    if (count > 0) sweeps.push({ name: shortLived.name, count, change });
  }
  return sweeps;
}
