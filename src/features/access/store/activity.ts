import { eq, gt, isNotNull, type SQL, sql } from "drizzle-orm";
import { auditLog, isSignIn } from "../../../engine/audit/schema.ts";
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
        EXISTS (SELECT 1 FROM ${auditLog} INDEXED BY audit_log_sign_ins
          WHERE ${this.#inLog()} AND ${auditLog.subject} = ${people.subject} AND ${isSignIn})
        OR EXISTS (SELECT 1 FROM ${credentials} INDEXED BY credentials_by_person WHERE ${used}))`);
    return new Set(rows.map(({ id }) => id));
  }

  /**
   * undefined if the log has a record of theirs. Else a guard that it still has none, which reads only the
   * newer records, so that the search of the whole log does not hold up the commit.
   */
  async neverActed({ subject }: Person): Promise<Change | undefined> {
    const noneAfter = (seq: number): SQL => sql`NOT EXISTS (SELECT 1 FROM ${auditLog}
      WHERE ${this.#inLog()} AND ${gt(auditLog.seq, seq)} AND ${eq(auditLog.subject, subject)})`;
    const { head, holds } = await this.db.get<{ head: number | null; holds: number }>(sql`
      SELECT (SELECT max(${auditLog.seq}) FROM ${auditLog} WHERE ${this.#inLog()}) AS head, ${noneAfter(0)} AS holds`);
    return holds === 1 ? precondition(noneAfter(head ?? 0)) : undefined;
  }

  #inLog(): SQL {
    return eq(auditLog.hotel_group_id, this.groupId);
  }
}
