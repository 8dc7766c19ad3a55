import {
  count,
  countDistinct,
  eq,
  exists,
  gt,
  isNotNull,
  isNull,
  ne,
  notInArray,
  or,
  type SQL,
  sql,
} from "drizzle-orm";
import { GroupStore } from "../../../engine/store/scope.ts";
import { IMPORTER } from "../../../kernel/roles.ts";
import { credentials, grants, people } from "../schema.ts";
import { identities, invitations, passkeys } from "../sign-in/schema.ts";

/** How far a group's people have taken up the access that they were given. */
export class Uptake extends GroupStore {
  /** Those who may use tools as staff, and have set up a sign-in or used a key. */
  async staffJoined(): Promise<number> {
    const hasJoined = or(
      this.#holds(passkeys),
      this.#holds(identities),
      this.#holds(credentials, isNotNull(credentials.lastUsedAt)),
    );
    const row = await this.db
      .select({ joined: countDistinct(people.personId) })
      .from(people)
      .innerJoin(grants, this.own(grants, eq(grants.personId, people.personId)))
      .where(
        this.own(people, isNull(people.disabledAt), notInArray(grants.role, ["admin", "guest"]), hasJoined),
      )
      .get();
    return row?.joined ?? 0;
  }

  async openInvitations(now: string): Promise<number> {
    const where = this.own(invitations, gt(invitations.expiresAt, now));
    return (await this.db.select({ open: count() }).from(invitations).where(where).get())?.open ?? 0;
  }

  async hasAssistantCalled(): Promise<boolean> {
    const where = this.own(credentials, ne(credentials.role, IMPORTER), isNotNull(credentials.lastUsedAt));
    return (await this.db.select({ one: sql`1` }).from(credentials).where(where).limit(1)).length > 0;
  }

  #holds(table: typeof passkeys | typeof identities | typeof credentials, condition?: SQL): SQL {
    const theirs = this.own(table, eq(table.personId, people.personId), condition);
    return exists(this.db.select({ one: sql`1` }).from(table).where(theirs));
  }
}
