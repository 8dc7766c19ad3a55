import { and, eq, notExists, type SQL, sql } from "drizzle-orm";
import type { Change } from "../../../engine/store/database.ts";
import { GroupStore } from "../../../engine/store/scope.ts";
import { ONE_ROW_CHANGED, precondition, write } from "../../../engine/store/sql.ts";
import { credentials, people } from "../schema.ts";
import { identities, invitations, passkeys, signIns } from "../sign-in/schema.ts";
import type { Person } from "./people.ts";

export type Invitation = typeof invitations.$inferSelect;
export type HeldInvitation = Invitation & { readonly person: Person };

export class Invitations extends GroupStore {
  /** Oldest first, expired ones too. */
  all(): Promise<HeldInvitation[]> {
    return this.#read(undefined);
  }

  async find(invitationId: string): Promise<HeldInvitation | undefined> {
    return (await this.#read(eq(invitations.invitationId, invitationId)))[0];
  }

  async bySecret(secretHash: string): Promise<HeldInvitation | undefined> {
    return (await this.#read(eq(invitations.secretHash, secretHash)))[0];
  }

  /** Replaces the person's earlier invitation. */
  set(invitation: Invitation): Change {
    const target = [invitations.groupId, invitations.personId];
    return write(
      this.database.db.insert(invitations).values(invitation).onConflictDoUpdate({ target, set: invitation }),
    );
  }

  /** Goes through only if it is still there. */
  remove({ invitationId }: Invitation): Change[] {
    const { db, groupId } = this.database;
    const where = and(eq(invitations.groupId, groupId), eq(invitations.invitationId, invitationId));
    return [write(db.delete(invitations).where(where)), ONE_ROW_CHANGED];
  }

  removeAnyOf(personId: string): Change {
    const { db, groupId } = this.database;
    const where = and(eq(invitations.groupId, groupId), eq(invitations.personId, personId));
    return write(db.delete(invitations).where(where));
  }

  /** A newcomer has never signed in, nor held a key or a connection. */
  async isNewcomer(personId: string): Promise<boolean> {
    const query = sql`SELECT ${this.#newcomer(personId)} AS holds`;
    return (await this.database.db.get<{ holds: number }>(query)).holds === 1;
  }

  stillNewcomer(personId: string): Change {
    return precondition(this.#newcomer(personId));
  }

  #newcomer(personId: string): SQL {
    const { db, groupId } = this.database;
    const holdsNone = [passkeys, identities, credentials, signIns].map((table) => {
      const theirs = and(eq(table.groupId, groupId), eq(table.personId, personId));
      return notExists(db.select({ one: sql`1` }).from(table).where(theirs));
    });
    return sql.join(holdsNone, sql` AND `);
  }

  async #read(which: SQL | undefined): Promise<HeldInvitation[]> {
    const { db, groupId } = this.database;
    const rows = await db
      .select({ invitation: invitations, person: people })
      .from(invitations)
      .innerJoin(people, and(eq(people.groupId, groupId), eq(people.personId, invitations.personId)))
      .where(and(eq(invitations.groupId, groupId), which))
      .orderBy(invitations.createdAt);
    return rows.map(({ invitation, person }) => ({ ...invitation, person }));
  }
}
