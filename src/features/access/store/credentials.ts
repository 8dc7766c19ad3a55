import { and, eq, isNull, type SQL, sql } from "drizzle-orm";
import type { Change, GroupDatabase } from "../../../engine/store/database.ts";
import { GroupStore } from "../../../engine/store/scope.ts";
import { isAmong, ONE_ROW_CHANGED, precondition, write } from "../../../engine/store/sql.ts";
import { credentials, people } from "../schema.ts";

export type Credential = typeof credentials.$inferSelect;
export type NewCredential = Omit<typeof credentials.$inferInsert, "groupId">;
export type HeldCredential = Credential & { readonly email: string | null };

/** A group's credentials. They are revoked, never deleted, so that the log's ids keep their meaning. */
export class Credentials extends GroupStore {
  ofKind(kind: Credential["kind"]): Promise<HeldCredential[]> {
    return this.#read(eq(credentials.kind, kind));
  }

  ofPerson(personId: string): Promise<HeldCredential[]> {
    return this.#read(eq(credentials.personId, personId));
  }

  async find(credentialId: string): Promise<HeldCredential | undefined> {
    return (await this.#read(eq(credentials.credentialId, credentialId)))[0];
  }

  add(credential: NewCredential): Change {
    return write(this.db.insert(credentials).values({ ...credential, groupId: this.groupId }));
  }

  /** Goes through only if the credential is still live. */
  revoke(credentialId: string, now: string): Change[] {
    return [this.#revoke(eq(credentials.credentialId, credentialId), now), ONE_ROW_CHANGED];
  }

  /** Goes through only if the credential is still live, and has never been used. */
  revokeUnused(credentialId: string, now: string): Change[] {
    const unused = sql`${eq(credentials.credentialId, credentialId)} AND ${isNull(credentials.lastUsedAt)}`;
    return [this.#revoke(unused, now), ONE_ROW_CHANGED];
  }

  /** Goes through only if the person has been given none since `count` were read. */
  stillCounts(personId: string, count: number): Change {
    const theirs = this.own(credentials, eq(credentials.personId, personId));
    return precondition(sql`(SELECT count(*) FROM ${credentials} WHERE ${theirs}) = ${count}`);
  }

  setSuccessor(credentialId: string, successorId: string): Change {
    const where = this.own(credentials, eq(credentials.credentialId, credentialId));
    return write(this.db.update(credentials).set({ successorId }).where(where));
  }

  revokeAllOf(personId: string, now: string): Change {
    return this.#revoke(eq(credentials.personId, personId), now);
  }

  revokeRoleOf(personId: string, role: Credential["role"], now: string): Change {
    return this.#revoke(sql`${eq(credentials.personId, personId)} AND ${eq(credentials.role, role)}`, now);
  }

  #revoke(which: SQL, now: string): Change {
    const where = this.own(credentials, isNull(credentials.revokedAt), which);
    return write(this.db.update(credentials).set({ revokedAt: now }).where(where));
  }

  async #read(which: SQL): Promise<HeldCredential[]> {
    const rows = await this.db
      .select({ credential: credentials, email: people.email })
      .from(credentials)
      .innerJoin(people, this.own(people, eq(people.personId, credentials.personId)))
      .where(this.own(credentials, which))
      .orderBy(credentials.createdAt);
    return rows.map(({ credential, email }) => ({ ...credential, email }));
  }
}

export function markUsed(
  { db, groupId }: GroupDatabase,
  credentialIds: readonly string[],
  at: string,
): Change {
  const where = and(eq(credentials.groupId, groupId), isAmong(credentials.credentialId, credentialIds));
  return write(db.update(credentials).set({ lastUsedAt: at }).where(where));
}
