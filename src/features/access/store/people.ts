import { eq, isNull, type SQL, sql } from "drizzle-orm";
import type { Change } from "../../../engine/store/database.ts";
import { GroupStore, ScopedStore } from "../../../engine/store/scope.ts";
import { insertNew, isAmong, ONE_ROW_CHANGED, precondition, write } from "../../../engine/store/sql.ts";
import type { Role } from "../../../kernel/roles.ts";
import { grants, people } from "../schema.ts";

export type Person = typeof people.$inferSelect;
export type Grant = typeof grants.$inferSelect;

/** A group's people and their grants. */
export class People extends GroupStore {
  all(): Promise<Person[]> {
    return this.db.select().from(people).where(this.own(people)).orderBy(people.email);
  }

  byEmail(email: string): Promise<Person | undefined> {
    return this.db
      .select()
      .from(people)
      .where(this.own(people, eq(people.email, email)))
      .get();
  }

  find(personId: string): Promise<Person | undefined> {
    return this.db
      .select()
      .from(people)
      .where(this.own(people, eq(people.personId, personId)))
      .get();
  }

  /** Everyone's, without a person. */
  grants(personId?: string): Promise<Grant[]> {
    const whose = personId === undefined ? undefined : eq(grants.personId, personId);
    return this.db.select().from(grants).where(this.own(grants, whose));
  }

  add(person: Person): Change[] {
    return insertNew(this.database, people, person);
  }

  update(personId: string, fields: Partial<Pick<Person, "name" | "disabledAt">>): Change {
    const where = this.own(people, eq(people.personId, personId));
    return write(this.db.update(people).set(fields).where(where));
  }

  /** With their grants. Goes through only if they are still there. */
  remove(personId: string): Change[] {
    const deletions = [grants, people].map((table) =>
      write(this.db.delete(table).where(this.own(table, eq(table.personId, personId)))),
    );
    return [...deletions, ONE_ROW_CHANGED];
  }

  setGrant(personId: string, role: Role, properties: readonly string[] | null): Change {
    return write(
      this.db
        .insert(grants)
        .values({ groupId: this.groupId, personId, role, properties })
        .onConflictDoUpdate({ target: [grants.groupId, grants.personId, grants.role], set: { properties } }),
    );
  }

  /** Goes through only if the role is still held. */
  removeGrant(personId: string, role: Role): Change[] {
    return [write(this.db.delete(grants).where(this.#isGrant(personId, role))), ONE_ROW_CHANGED];
  }

  /** `grant` is what was read: undefined when the person did not hold the role. */
  grantUnchanged(personId: string, role: Role, grant: Grant | undefined): Change {
    const held = sql`(SELECT coalesce(${grants.properties}, 'null') FROM ${grants} WHERE ${this.#isGrant(personId, role)})`;
    return precondition(sql`${held} IS ${grant ? JSON.stringify(grant.properties) : null}`);
  }

  stillEnabled(personId: string): Change {
    const enabled = this.own(people, eq(people.personId, personId), isNull(people.disabledAt));
    return precondition(sql`EXISTS (SELECT 1 FROM ${people} WHERE ${enabled})`);
  }

  /** For a plan that rests on these grants, where no access version guards it. */
  stillHeld(held: readonly Grant[]): Change[] {
    return held.map((grant) => this.grantUnchanged(grant.personId, grant.role, grant));
  }

  #isGrant(personId: string, role: Role): SQL | undefined {
    return this.own(grants, eq(grants.personId, personId), eq(grants.role, role));
  }
}

/** What a tool may learn of the group's people. */
export class Staff extends ScopedStore {
  /** Needs no precondition: a demotion raises the access version, which makes every plan before it stale. */
  async managesHotel(personId: string, propertyId: string): Promise<boolean> {
    const grant = await this.db
      .select({ properties: grants.properties })
      .from(grants)
      .innerJoin(people, this.own(people, eq(people.personId, personId), isNull(people.disabledAt)))
      .where(this.own(grants, eq(grants.personId, personId), eq(grants.role, "manager")))
      .get();
    return grant !== undefined && (grant.properties?.includes(propertyId) ?? true);
  }

  /** What to call these people, by id: their name, or else their email. */
  async namesOf(personIds: readonly string[]): Promise<ReadonlyMap<string, string>> {
    const rows = await this.db
      .select()
      .from(people)
      .where(this.own(people, isAmong(people.personId, personIds)));
    return new Map(rows.map(({ personId, name, email }) => [personId, name ?? email ?? personId]));
  }
}
