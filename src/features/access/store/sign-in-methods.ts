import { eq } from "drizzle-orm";
import type { Change } from "../../../engine/store/database.ts";
import { GroupStore } from "../../../engine/store/scope.ts";
import { insertNew, ONE_ROW_CHANGED, write } from "../../../engine/store/sql.ts";
import { people } from "../schema.ts";
import { identities, identityProviders, passkeys } from "../sign-in/schema.ts";
import type { Person } from "./people.ts";

export type Passkey = typeof passkeys.$inferSelect;
export type Identity = typeof identities.$inferSelect;
export type IdentityProvider = typeof identityProviders.$inferSelect;

/** How a group's people prove who they are: passkeys, and accounts at the group's provider. */
export class SignInMethods extends GroupStore {
  provider(): Promise<IdentityProvider | undefined> {
    return this.db.select().from(identityProviders).where(this.own(identityProviders)).get();
  }

  setProvider(provider: Omit<IdentityProvider, "groupId">): Change {
    return write(
      this.db
        .insert(identityProviders)
        .values({ ...provider, groupId: this.groupId })
        .onConflictDoUpdate({ target: identityProviders.groupId, set: provider }),
    );
  }

  removeProvider(): Change {
    return write(this.db.delete(identityProviders).where(this.own(identityProviders)));
  }

  passkey(passkeyId: string): Promise<{ passkey: Passkey; person: Person } | undefined> {
    return this.db
      .select({ passkey: passkeys, person: people })
      .from(passkeys)
      .innerJoin(people, this.own(people, eq(people.personId, passkeys.personId)))
      .where(this.own(passkeys, eq(passkeys.passkeyId, passkeyId)))
      .get();
  }

  addPasskey(passkey: Omit<Passkey, "groupId">): Change[] {
    return insertNew(this.database, passkeys, { ...passkey, groupId: this.groupId });
  }

  /** Goes through only if the passkey has not been replaced meanwhile. */
  usePasskey(passkeyId: string, counter: number): Change[] {
    const where = this.own(passkeys, eq(passkeys.passkeyId, passkeyId));
    return [write(this.db.update(passkeys).set({ counter }).where(where)), ONE_ROW_CHANGED];
  }

  async personKnownAs({
    issuer,
    subject,
  }: Pick<Identity, "issuer" | "subject">): Promise<Person | undefined> {
    const row = await this.db
      .select({ person: people })
      .from(identities)
      .innerJoin(people, this.own(people, eq(people.personId, identities.personId)))
      .where(this.own(identities, eq(identities.issuer, issuer), eq(identities.subject, subject)))
      .get();
    return row?.person;
  }

  async isLinked(personId: string, issuer: string): Promise<boolean> {
    const where = this.own(identities, eq(identities.personId, personId), eq(identities.issuer, issuer));
    return (await this.db.select().from(identities).where(where).get()) !== undefined;
  }

  async issuersOf(personId: string): Promise<string[]> {
    const where = this.own(identities, eq(identities.personId, personId));
    return (await this.db.select().from(identities).where(where)).map(({ issuer }) => issuer);
  }

  async hasPasskey(personId: string): Promise<boolean> {
    const where = this.own(passkeys, eq(passkeys.personId, personId));
    return (await this.db.select().from(passkeys).where(where).get()) !== undefined;
  }

  unlink(personId: string): Change {
    return write(this.db.delete(identities).where(this.own(identities, eq(identities.personId, personId))));
  }

  /** Goes through only if neither the account nor the person is linked yet. */
  link(identity: Omit<Identity, "groupId">): Change[] {
    return insertNew(this.database, identities, { ...identity, groupId: this.groupId });
  }

  forgetAllOf(personId: string): Change[] {
    return [passkeys, identities].map((table) =>
      write(this.db.delete(table).where(this.own(table, eq(table.personId, personId)))),
    );
  }
}
