import { and, eq } from "drizzle-orm";
import type { Change, GroupDatabase } from "../../../engine/store/database.ts";
import { ONE_ROW_CHANGED, write } from "../../../engine/store/sql.ts";
import { alerts } from "../schema.ts";

export async function lastRaised({ db, groupId }: GroupDatabase, name: string): Promise<string | undefined> {
  const alert = await db
    .select()
    .from(alerts)
    .where(and(eq(alerts.groupId, groupId), eq(alerts.name, name)))
    .get();
  return alert?.raisedAt;
}

/** Of two runs that overlap, only one raises it. `last` is what `lastRaised` gave. */
export function raise(
  { db, groupId }: GroupDatabase,
  name: string,
  last: string | undefined,
  now: string,
): Change[] {
  const upsert = db
    .insert(alerts)
    .values({ groupId, name, raisedAt: now })
    .onConflictDoUpdate({
      target: [alerts.groupId, alerts.name],
      set: { raisedAt: now },
      setWhere: eq(alerts.raisedAt, last ?? ""),
    });
  return [write(upsert), ONE_ROW_CHANGED];
}
