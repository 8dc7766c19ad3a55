import { z } from "zod";
import { ADMINS, defineOperation, type OperationContext } from "../../../engine/pipeline/operation.ts";
import type { Change, GroupDatabase } from "../../../engine/store/database.ts";
import { emailField, nameField } from "../../../kernel/fields.ts";
import { conflict, invalid, notFound } from "../../../kernel/refusal.ts";
import { IMPORTER, ROLES } from "../../../kernel/roles.ts";
import { requireHotels } from "../../hotels/index.ts";
import { Activity } from "../store/activity.ts";
import { Credentials } from "../store/credentials.ts";
import { Invitations } from "../store/invitations.ts";
import { type Grant, People, type Person } from "../store/people.ts";
import { SignInMethods } from "../store/sign-in-methods.ts";
import { SignIns } from "../store/sign-ins.ts";
import { findOrAddPerson, propertiesField, refuseOwn, requireGrantAllowed } from "./granting.ts";
import { type PersonState, personState } from "./person-state.ts";

export interface PersonSummary {
  readonly id: string;
  readonly email: string | null;
  readonly name: string | null;
  readonly disabled: boolean;
  /** `properties` is null for every hotel. */
  readonly grants: readonly Pick<Grant, "role" | "properties">[];
}

export interface ListedPerson extends PersonSummary {
  readonly state: PersonState;
}

/** Leaves out guests who came by a link: they have no email, and are managed from their booking. */
export const listPeople = defineOperation({
  name: "person.list",
  who: ADMINS,
  route: "GET /people",
  input: {},
  async run(_, { database }) {
    const people = new People(database);
    const [everyone, grants, invitations, arrived] = await Promise.all([
      people.all(),
      people.grants(),
      new Invitations(database).all(),
      new Activity(database).arrived(),
    ]);
    const invitationOf = new Map(invitations.map((invitation) => [invitation.personId, invitation]));
    const grantsOf = Map.groupBy(grants, (grant) => grant.personId);
    const known = everyone.filter(({ email }) => email !== null);
    const listed = known.map((person): ListedPerson => {
      const { personId } = person;
      const facts = {
        grants: grantsOf.get(personId) ?? [],
        invitation: invitationOf.get(personId),
        hasArrived: arrived.has(personId),
      };
      return { ...summarise(person, facts.grants), state: personState(person, facts) };
    });
    return { result: { people: listed } };
  },
});

/** Adds the person if missing, and sets their grant for the role to exactly these hotels. */
export const addPerson = defineOperation({
  name: "person.add",
  who: ADMINS,
  route: "POST /people",
  input: {
    email: emailField,
    name: nameField.optional(),
    role: z.enum(ROLES).optional(),
    properties: propertiesField.optional(),
  },
  async run({ email, name, role, properties = null }, context) {
    if (role === undefined && properties) throw invalid`properties needs a role.`;
    const people = new People(context.database);
    const { person, changes } = await findOrAddPerson(email, name, context);
    refuseOwn(context, person);
    const held = await people.grants(person.personId);
    if (role === undefined) return { result: summarise(person, held), changes };

    await requireHotels(context.database, properties ?? []);
    requireGrantAllowed(context, { role, properties });
    context.note({ detail: `granted ${role}` });
    return {
      result: summarise(person, [...held.filter((grant) => grant.role !== role), { role, properties }]),
      changes: [
        ...changes,
        people.setGrant(person.personId, role, properties),
        new Invitations(context.database).dropRole(person.personId, role),
      ],
      changesAccess: held.some((grant) => grant.role === role),
    };
  },
});

/** For a form, where a known email is a slip and not a wish to change that person. */
export const addNewPerson = defineOperation({
  name: addPerson.name,
  who: ADMINS,
  input: addPerson.input.shape,
  async run(input, context) {
    const people = new People(context.database);
    const refuseKnown = async (): Promise<void> => {
      if (await people.byEmail(input.email))
        throw conflict`Already exists: ${input.email} is in this group, and nothing was changed. Open their page to change their roles or hotels.`;
    };
    // Asked last, so that someone who is added meanwhile is either seen here or fails the insert.
    return addPerson.run(input, context).finally(refuseKnown);
  },
});

/** Only someone who never acted: the log gets its names from the people, so the others are disabled instead. */
export const removePerson = defineOperation({
  name: "person.remove",
  who: ADMINS,
  route: "POST /people/remove",
  input: { email: emailField },
  async run({ email }, context) {
    const { database, now } = context;
    const person = await findPerson(email, context);
    refuseOwn(context, person);
    const stillIdle = await new Activity(database).neverActed(person);
    if (stillIdle === undefined) {
      throw conflict`${email} has acted here, and the audit log must go on naming them. Disable them instead.`;
    }
    return {
      result: summarise(person, []),
      changes: [
        stillIdle,
        new Credentials(database).revokeAllOf(person.personId, now),
        ...closeConsoleTo(person, database),
        ...new SignInMethods(database).forgetAllOf(person.personId),
        ...new People(database).remove(person.personId),
      ],
      changesAccess: true,
    };
  },
});

/** The role's credentials are revoked too, so that granting it again brings none back. */
export const revokeRole = defineOperation({
  name: "person.revoke",
  who: ADMINS,
  route: "POST /people/revoke",
  input: { email: emailField, role: z.enum(ROLES) },
  async run({ email, role }, context) {
    const { database, now, note } = context;
    const people = new People(database);
    const person = await findPerson(email, context);
    refuseOwn(context, person);
    const held = await people.grants(person.personId);
    const kept = held.filter((grant) => grant.role !== role);
    const isHeld = kept.length < held.length;
    const invitations = new Invitations(database);
    if (!isHeld && (await invitations.ofPerson(person.personId))?.role !== role)
      throw notFound`${email} does not hold the role ${role}.`;
    note({ detail: `revoked ${role}` });
    const credentials = new Credentials(database);
    const isStillStaff = kept.some((grant) => grant.role !== "guest");
    return {
      result: summarise(person, kept),
      changes: [
        ...people.stillHeld(kept),
        ...(isHeld
          ? people.removeGrant(person.personId, role)
          : [people.grantUnchanged(person.personId, role, undefined)]),
        invitations.dropRole(person.personId, role),
        credentials.revokeRoleOf(person.personId, role, now),
        // An import key rests on no grant, and would outlast the role that made it.
        ...(isHeld && role === "admin" ? [credentials.revokeRoleOf(person.personId, IMPORTER, now)] : []),
        ...(isStillStaff ? [] : closeConsoleTo(person, database)),
      ],
      changesAccess: true,
    };
  },
});

/** Their credentials and sign-ins end too, so that enabling them again brings none back. */
export const disablePerson = defineOperation({
  name: "person.disable",
  who: ADMINS,
  route: "POST /people/disable",
  input: { email: emailField },
  async run({ email }, context) {
    const { database, now } = context;
    const people = new People(database);
    const person = await findPerson(email, context);
    refuseOwn(context, person);
    const disabledAt = person.disabledAt ?? now;
    return {
      result: summarise({ ...person, disabledAt }, await people.grants(person.personId)),
      changes: [
        people.update(person.personId, { disabledAt }),
        new Credentials(database).revokeAllOf(person.personId, now),
        ...closeConsoleTo(person, database),
      ],
      changesAccess: true,
    };
  },
});

export const enablePerson = defineOperation({
  name: "person.enable",
  who: ADMINS,
  route: "POST /people/enable",
  input: { email: emailField },
  async run({ email }, context) {
    const people = new People(context.database);
    const person = await findPerson(email, context);
    return {
      result: summarise({ ...person, disabledAt: null }, await people.grants(person.personId)),
      changes: [people.update(person.personId, { disabledAt: null })],
    };
  },
});

async function findPerson(email: string, { database, note }: OperationContext): Promise<Person> {
  const person = await new People(database).byEmail(email);
  if (person === undefined) throw notFound`Nobody in this group has the email ${email}.`;
  note({ target: person.personId });
  return person;
}

function closeConsoleTo({ personId }: Person, database: GroupDatabase): Change[] {
  return [new SignIns(database).endAllOf(personId), new Invitations(database).removeAnyOf(personId)];
}

function summarise(person: Person, grants: PersonSummary["grants"]): PersonSummary {
  return {
    id: person.personId,
    email: person.email,
    name: person.name,
    disabled: person.disabledAt !== null,
    grants: grants.map(({ role, properties }) => ({ role, properties })),
  };
}
