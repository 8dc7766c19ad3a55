import { and, eq } from "drizzle-orm";
import type { Change } from "../../../engine/store/database.ts";
import { GroupStore } from "../../../engine/store/scope.ts";
import { ONE_ROW_CHANGED, write } from "../../../engine/store/sql.ts";
import { people } from "../schema.ts";
import { identities, identityProviders, passkeys } from "../sign-in/schema.ts";
import type { Person } from "./people.ts";

export type Passkey = typeof passkeys.$inferSelect;
export type Identity = typeof identities.$inferSelect;
export type IdentityProvider = typeof identityProviders.$inferSelect;

/** How a group's people prove who they are: passkeys, and accounts at the group's provider. */
export class SignInMethods extends GroupStore {
  provider(): Promise<IdentityProvider | undefined> {
    const { db, groupId } = this.database;
    return db.select().from(identityProviders).where(eq(identityProviders.groupId, groupId)).get();
  }

  setProvider(provider: Omit<IdentityProvider, "groupId">): Change {
    const { db, groupId } = this.database;
    return write(
      db
        .insert(identityProviders)
        .values({ ...provider, groupId })
        .onConflictDoUpdate({ target: identityProviders.groupId, set: provider }),
    );
  }

  removeProvider(): Change {
    const { db, groupId } = this.database;
    return write(db.delete(identityProviders).where(eq(identityProviders.groupId, groupId)));
  }

  passkey(passkeyId: string): Promise<{ passkey: Passkey; person: Person } | undefined> {
    const { db, groupId } = this.database;
    return db
      .select({ passkey: passkeys, person: people })
      .from(passkeys)
      .innerJoin(people, and(eq(people.groupId, groupId), eq(people.personId, passkeys.personId)))
      .where(and(eq(passkeys.groupId, groupId), eq(passkeys.passkeyId, passkeyId)))
      .get();
  }

  addPasskey(passkey: Omit<Passkey, "groupId">): Change[] {
    const { db, groupId } = this.database;
    const insert = db.insert(passkeys).values({ ...passkey, groupId });
    return [write(insert.onConflictDoNothing()), ONE_ROW_CHANGED];
  }

  /** Goes through only if the passkey has not been replaced meanwhile. */
  usePasskey(passkeyId: string, counter: number): Change[] {
    const { db, groupId } = this.database;
    const where = and(eq(passkeys.groupId, groupId), eq(passkeys.passkeyId, passkeyId));
    return [write(db.update(passkeys).set({ counter }).where(where)), ONE_ROW_CHANGED];
  }

  async personKnownAs({
    issuer,
    subject,
  }: Pick<Identity, "issuer" | "subject">): Promise<Person | undefined> {
    const { db, groupId } = this.database;
    const row = await db
      .select({ person: people })
      .from(identities)
      .innerJoin(people, and(eq(people.groupId, groupId), eq(people.personId, identities.personId)))
      .where(
        and(eq(identities.groupId, groupId), eq(identities.issuer, issuer), eq(identities.subject, subject)),
      )
      .get();
    return row?.person;
  }

  async isLinked(personId: string, issuer: string): Promise<boolean> {
    const { db, groupId } = this.database;
    const where = and(
      eq(identities.groupId, groupId),
      eq(identities.personId, personId),
      eq(identities.issuer, issuer),
    );
    return (await db.select().from(identities).where(where).get()) !== undefined;
  }

  /** Goes through only if neither the account nor the person is linked yet. */
  link(identity: Omit<Identity, "groupId">): Change[] {
    const { db, groupId } = this.database;
    const insert = db.insert(identities).values({ ...identity, groupId });
    return [write(insert.onConflictDoNothing()), ONE_ROW_CHANGED];
  }

  forgetAllOf(personId: string): Change[] {
    const { db, groupId } = this.database;
    return [passkeys, identities].map((table) =>
      write(db.delete(table).where(and(eq(table.groupId, groupId), eq(table.personId, personId)))),
    );
  }
}
