import { eq, isNotNull, not, sql } from "drizzle-orm";
import { hasActed, lastSignIn } from "../../../engine/audit/archive/store.ts";
import { auditLog } from "../../../engine/audit/schema.ts";
import type { Change } from "../../../engine/store/database.ts";
import { GroupStore } from "../../../engine/store/scope.ts";
import { precondition } from "../../../engine/store/sql.ts";
import { credentials, people } from "../schema.ts";
import type { Person } from "./people.ts";

/** What a group's people have done so far. */
export class Activity extends GroupStore {
  /** The ids of those who have ever signed in, or used a key or a connection. */
  async arrived(): Promise<ReadonlySet<string>> {
    const used = this.own(
      credentials,
      eq(credentials.personId, people.personId),
      isNotNull(credentials.lastUsedAt),
    );
    const rows = await this.db.all<{ id: string }>(sql`
      SELECT ${people.personId} AS id FROM ${people} WHERE ${this.own(people, isNotNull(people.email))} AND (
        ${lastSignIn(this.groupId, people.subject)} IS NOT NULL
        OR EXISTS (SELECT 1 FROM ${credentials} INDEXED BY credentials_by_person WHERE ${used}))`);
    return new Set(rows.map(({ id }) => id));
  }

  /**
   * undefined if the log has a record of theirs. Else a guard that it still has none, which reads only the
   * newer records, so that the search of the whole log does not hold up the commit.
   */
  async neverActed({ subject }: Person): Promise<Change | undefined> {
    const { head, acted } = await this.db.get<{ head: number | null; acted: number }>(sql`
      SELECT (SELECT max(seq) FROM ${auditLog} WHERE hotel_group_id = ${this.groupId}) AS head,
        ${hasActed(this.groupId, subject, 0)} AS acted`);
    return acted === 1 ? undefined : precondition(not(hasActed(this.groupId, subject, head ?? 0)));
  }
}
