import { and, eq, inArray, lte } from "drizzle-orm";
import { signIns, spentChallenges } from "../../features/access/sign-in/schema.ts";
import { type Change, type GroupDatabase, write } from "./database.ts";
import { countUpTo } from "./paging.ts";
import { retries } from "./schema.ts";

/** Tables whose rows mean nothing once they have expired, each with the rest of its primary key. */
const SHORT_LIVED = [
  { name: "retry records", table: retries, key: retries.callHash },
  { name: "sign-ins", table: signIns, key: signIns.secretHash },
  { name: "passkey challenges", table: spentChallenges, key: spentChallenges.challenge },
] as const;

export interface Sweep {
  readonly name: string;
  readonly count: number;
  readonly change: Change;
}

/** For each table that has expired rows, the deletion of up to `most` of them. */
export async function planSweeps(database: GroupDatabase, now: string, most: number): Promise<Sweep[]> {
  const { db, groupId } = database;
  const sweeps: Sweep[] = [];
  for (const { name, table, key } of SHORT_LIVED) {
    const where = and(eq(table.groupId, groupId), lte(table.expiresAt, now));
    const count = await countUpTo(database, { table, where }, most);
    const some = db.select({ key }).from(table).where(where).limit(most);
    const change = write(db.delete(table).where(and(eq(table.groupId, groupId), inArray(key, some))));
    if (count > 0) sweeps.push({ name, count, change });
  }
  return sweeps;
}
