// What an admin does for someone who cannot sign in. Each step could hand over an account, so it is recorded.
import { ADMINS, defineOperation, type OperationContext } from "../../../engine/pipeline/operation.ts";
import type { Change } from "../../../engine/store/database.ts";
import { DAY_MS, later } from "../../../kernel/dates.ts";
import { emailField } from "../../../kernel/fields.ts";
import { sha256 } from "../../../kernel/hashing.ts";
import { newId, newSecret } from "../../../kernel/ids.ts";
import { conflict, notFound } from "../../../kernel/refusal.ts";
import { Notices } from "../../notices/index.ts";
import { invitationToken, withHostName } from "../sign-in/addresses.ts";
import { stateOf } from "../sign-in/invited-role.ts";
import { Invitations } from "../store/invitations.ts";
import { People, type Person } from "../store/people.ts";
import { SignInMethods } from "../store/sign-in-methods.ts";
import { SignIns } from "../store/sign-ins.ts";
import { refuseOwn } from "./granting.ts";

const RECOVERY_MS = DAY_MS;

export const showWaysIn = defineOperation({
  name: "person.show_sign_in",
  who: ADMINS,
  input: { email: emailField },
  async run({ email }, context) {
    const { personId } = await requirePerson(context, email);
    const methods = new SignInMethods(context.database);
    const [hasPasskey, issuers, provider, invitation] = await Promise.all([
      methods.hasPasskey(personId),
      methods.issuersOf(personId),
      methods.provider(),
      new Invitations(context.database).ofPerson(personId),
    ]);
    const link =
      invitation && stateOf(invitation) === "open"
        ? { expiresAt: invitation.expiresAt, accountEmail: invitation.accountEmail }
        : null;
    return { result: { hasPasskey, issuers, hasProvider: provider !== undefined, link } };
  },
});

/** An invitation that opens an account in use. Nothing ends until it is accepted. */
export const makeRecoveryLink = defineOperation({
  name: "person.recover",
  who: ADMINS,
  input: { email: emailField },
  async run({ email }, context) {
    const { database, now, services } = context;
    const person = await requireOther(context, email);
    const { groupId, personId } = person;
    const people = new People(database);
    const grants = await people.grants(personId);
    if (person.disabledAt !== null) throw conflict`${email} is disabled. Enable them first.`;
    if (grants.every(({ role }) => role === "guest")) {
      throw conflict`${email} has no staff role to come back to. Invite them instead.`;
    }
    const secret = newSecret();
    const expiresAt = later(now, RECOVERY_MS);
    const invitation = {
      groupId,
      personId,
      invitationId: newId("INV"),
      secretHash: sha256(secret),
      byOperator: true,
      accountEmail: null,
      role: null,
      properties: null,
      createdAt: now,
      expiresAt,
    };
    const url = withHostName(`${services.settings.BASE_URL}/invite/${invitationToken(groupId, secret)}`);
    return {
      result: { email, url, expiresAt },
      changes: [
        people.stillEnabled(personId),
        new Invitations(database).set(invitation),
        announce(context, person, "A recovery link was made. Whoever opens it becomes a member of staff"),
      ],
    };
  },
});

export const unlinkAccount = defineOperation({
  name: "person.unlink",
  who: ADMINS,
  route: "POST /people/unlink",
  input: { email: emailField },
  async run({ email }, context) {
    const { database } = context;
    const person = await requireOther(context, email);
    const methods = new SignInMethods(database);
    const issuers = await methods.issuersOf(person.personId);
    if (issuers.length === 0) throw notFound`${email} has no linked company account.`;
    const invitations = new Invitations(database);
    const invitation = await invitations.ofPerson(person.personId);
    // Without the account they may count as a newcomer again, which would bring a void link back.
    const endVoidLink = invitation && stateOf(invitation) === "void" ? invitations.remove(invitation) : [];
    return {
      result: { email, issuers },
      changes: [
        ...endVoidLink,
        methods.unlink(person.personId),
        new SignIns(database).endAllOf(person.personId),
        announce(context, person, "A member of staff's company account was unlinked"),
      ],
      changesAccess: true,
    };
  },
});

/** Lets a person's open link be accepted with a company account that has another address than theirs. */
export const allowAccount = defineOperation({
  name: "invitation.allow_account",
  who: ADMINS,
  route: "POST /invitations/allow-account",
  input: { email: emailField, account_email: emailField },
  async run({ email, account_email }, context) {
    const invitations = new Invitations(context.database);
    const invitation = await invitations.ofPerson((await requireOther(context, email)).personId);
    if (!invitation || stateOf(invitation) !== "open")
      throw notFound`${email} has no open invitation or recovery link.`;
    return { result: { email, account_email }, changes: invitations.allowAccount(invitation, account_email) };
  },
});

async function requirePerson({ database, note }: OperationContext, email: string): Promise<Person> {
  const person = await new People(database).byEmail(email);
  if (person === undefined) throw notFound`This group has no such person.`;
  note({ target: person.personId });
  return person;
}

async function requireOther(context: OperationContext, email: string): Promise<Person> {
  const person = await requirePerson(context, email);
  refuseOwn(context, person);
  return person;
}

function announce({ scope }: OperationContext, { personId }: Person, headline: string): Change {
  return new Notices(scope).announce({ headline, path: `/admin/people/${personId}` });
}
