import { and, eq } from "drizzle-orm";
import { type GroupDatabase, isAmong } from "../engine/store/database.ts";
import { people } from "./schema/access.ts";

/** What to call these people, by id: their name, or else their email. */
export async function namesOf(
  { db, groupId }: GroupDatabase,
  personIds: readonly string[],
): Promise<ReadonlyMap<string, string>> {
  const rows = await db
    .select()
    .from(people)
    .where(and(eq(people.groupId, groupId), isAmong(people.personId, personIds)));
  return new Map(rows.map(({ personId, name, email }) => [personId, name ?? email ?? personId]));
}
