import { eq, notExists, type SQL, sql } from "drizzle-orm";
import type { Change } from "../../../engine/store/database.ts";
import { GroupStore } from "../../../engine/store/scope.ts";
import { ONE_ROW_CHANGED, precondition, write } from "../../../engine/store/sql.ts";
import type { Role } from "../../../kernel/roles.ts";
import { credentials, people } from "../schema.ts";
import { identities, invitations, passkeys, signIns } from "../sign-in/schema.ts";
import type { Person } from "./people.ts";

export type Invitation = typeof invitations.$inferSelect;
export type HeldInvitation = Invitation & { readonly person: Person; readonly isForNewcomer: boolean };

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

  async ofPerson(personId: string): Promise<HeldInvitation | undefined> {
    return (await this.#read(eq(invitations.personId, personId)))[0];
  }

  /** Goes through only if it is still there, with the same role. */
  unchanged({ invitationId, role }: Invitation): Change {
    const same = this.own(
      invitations,
      eq(invitations.invitationId, invitationId),
      sql`${invitations.role} IS ${role}`,
    );
    return precondition(sql`EXISTS (SELECT 1 FROM ${invitations} WHERE ${same})`);
  }

  /** For when the role is given or taken directly, which an earlier invitation must not undo. */
  dropRole(personId: string, role: Role): Change {
    const where = this.own(invitations, eq(invitations.personId, personId), eq(invitations.role, role));
    return write(this.db.update(invitations).set({ role: null, properties: null }).where(where));
  }

  /** Replaces the person's earlier invitation. */
  set(invitation: Invitation): Change {
    const target = [invitations.groupId, invitations.personId];
    return write(
      this.db.insert(invitations).values(invitation).onConflictDoUpdate({ target, set: invitation }),
    );
  }

  /** Goes through only if it is still there. */
  remove({ invitationId }: Invitation): Change[] {
    const where = this.own(invitations, eq(invitations.invitationId, invitationId));
    return [write(this.db.delete(invitations).where(where)), ONE_ROW_CHANGED];
  }

  /** Goes through only if it is still there. */
  allowAccount({ invitationId }: Invitation, accountEmail: string): Change[] {
    const where = this.own(invitations, eq(invitations.invitationId, invitationId));
    return [write(this.db.update(invitations).set({ accountEmail }).where(where)), ONE_ROW_CHANGED];
  }

  removeAnyOf(personId: string): Change {
    const where = this.own(invitations, eq(invitations.personId, personId));
    return write(this.db.delete(invitations).where(where));
  }

  /** A newcomer has never signed in, nor held a key or a connection. */
  async isNewcomer(personId: string): Promise<boolean> {
    const query = sql`SELECT ${this.#newcomer(personId)} AS holds`;
    return (await this.db.get<{ holds: number }>(query)).holds === 1;
  }

  stillNewcomer(personId: string): Change {
    return precondition(this.#newcomer(personId));
  }

  #newcomer(personId: string | typeof people.personId): SQL {
    const holdsNone = [passkeys, identities, credentials, signIns].map((table) => {
      const theirs = this.own(table, eq(table.personId, personId));
      return notExists(this.db.select({ one: sql`1` }).from(table).where(theirs));
    });
    return sql.join(holdsNone, sql` AND `);
  }

  async #read(which: SQL | undefined): Promise<HeldInvitation[]> {
    const isForNewcomer = sql`(${this.#newcomer(people.personId)})`.mapWith(Boolean);
    const rows = await this.db
      .select({ invitation: invitations, person: people, isForNewcomer })
      .from(invitations)
      .innerJoin(people, this.own(people, eq(people.personId, invitations.personId)))
      .where(this.own(invitations, which))
      .orderBy(invitations.createdAt);
    return rows.map(({ invitation, ...about }) => ({ ...invitation, ...about }));
  }
}
