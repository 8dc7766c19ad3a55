import { z } from "zod";
import { ADMINS, defineOperation, type OperationContext } from "../../../engine/pipeline/operation.ts";
import type { Change } from "../../../engine/store/database.ts";
import { DAY_MS, hasExpired, later } from "../../../kernel/dates.ts";
import { emailField, nameField } from "../../../kernel/fields.ts";
import { sha256 } from "../../../kernel/hashing.ts";
import { newId, newSecret } from "../../../kernel/ids.ts";
import { denied, invalid, notFound } from "../../../kernel/refusal.ts";
import { ROLES, type Role } from "../../../kernel/roles.ts";
import { requireHotels } from "../../hotels/index.ts";
import { invitationToken, withHostName } from "../sign-in/addresses.ts";
import { type InvitationState, stateOf } from "../sign-in/invited-role.ts";
import { type HeldInvitation, type Invitation, Invitations } from "../store/invitations.ts";
import { People, type Person } from "../store/people.ts";
import { findOrAddPerson, propertiesField, refuseOwn, requireGrantAllowed } from "./granting.ts";

export interface InvitationSummary {
  readonly id: string;
  readonly email: string | null;
  readonly name: string | null;
  readonly created_at: string;
  readonly expires_at: string;
  readonly expired: boolean;
  readonly state: InvitationState;
  /** What accepting gives. null when the person comes in with the roles they hold. */
  readonly role: Role | null;
  readonly properties: readonly string[] | null;
}

/** The only time that the link is shown. */
export interface IssuedInvitation extends InvitationSummary {
  readonly url: string;
}

const INVITATION_MS = 7 * DAY_MS;

const newInvitation = z.strictObject({
  email: emailField,
  name: nameField.optional(),
  role: z.enum(ROLES).exclude(["guest"]).optional(),
  properties: propertiesField.optional(),
});

/** Adds the person if missing, and gives them no role until they accept. The link replaces any earlier one of theirs. */
export const invitePerson = defineOperation({
  name: "person.invite",
  who: ADMINS,
  route: "POST /invitations",
  status: 201,
  input: newInvitation.shape,
  async run(input, context) {
    const { database, now, note } = context;
    const { person, changes } = await findOrAddPerson(input.email, input.name, context);
    refuseOwn(context, person);
    const invitations = new Invitations(database);
    const byOperator = context.caller.role === "operator";
    const isForNewcomer = await invitations.isNewcomer(person.personId);
    if (!byOperator && !isForNewcomer) {
      throw denied`${input.email} already has access, and whoever opens an invitation becomes that person. For a lost passkey, make a recovery link on their page under People.`;
    }
    const { guards, ...offer } = await planOffer(context, person, input);
    const role = input.role ?? offer.role;
    if (role) note({ detail: `invited as ${role}` });

    const secret = newSecret();
    const invitation = {
      groupId: person.groupId,
      personId: person.personId,
      invitationId: newId("INV"),
      secretHash: sha256(secret),
      byOperator,
      ...offer,
      accountEmail: null,
      createdAt: now,
      expiresAt: later(now, INVITATION_MS),
    };
    const link = `${context.services.settings.BASE_URL}/invite/${invitationToken(person.groupId, secret)}`;
    return {
      result: { ...summarise({ ...invitation, person, isForNewcomer }), url: withHostName(link) },
      changes: [...changes, ...guards, invitations.set(invitation)],
    };
  },
});

/** Those not yet used or revoked. */
export const listInvitations = defineOperation({
  name: "invitation.list",
  who: ADMINS,
  route: "GET /invitations",
  input: {},
  async run(_, { database }) {
    return {
      result: { invitations: (await new Invitations(database).all()).map(summarise) },
    };
  },
});

export const revokeInvitation = defineOperation({
  name: "invitation.revoke",
  who: ADMINS,
  route: "POST /invitations/:invitation/revoke",
  input: { invitation: z.string() },
  async run({ invitation: invitationId }, { database, note }) {
    const invitations = new Invitations(database);
    const invitation = await invitations.find(invitationId);
    if (invitation === undefined) throw notFound`This group has no open invitation with that id.`;
    note({ target: invitation.personId });
    return { result: summarise(invitation), changes: invitations.remove(invitation) };
  },
});

/** Leaving out the hotels never widens a role that is held or offered. Leaving out the role renews the earlier link's. */
async function planOffer(
  { services, database }: OperationContext,
  { personId }: Person,
  { email, role, properties }: z.output<typeof newInvitation>,
): Promise<Pick<Invitation, "role" | "properties"> & { guards: Change[] }> {
  const people = new People(database);
  const held = await people.grants(personId);
  const asHeld = { role: null, properties: null, guards: people.stillHeld(held) };
  if (role === undefined && properties) throw invalid`properties needs a role.`;
  if (role) requireGrantAllowed({ services }, { role, properties: properties ?? null });
  if (role && properties) {
    await requireHotels(database, properties);
    return { role, properties, guards: [] };
  }
  const invitations = new Invitations(database);
  const earlier = await invitations.ofPerson(personId);
  if (earlier?.role && earlier.role === (role ?? earlier.role) && stateOf(earlier) !== "void")
    return { role: earlier.role, properties: earlier.properties, guards: [invitations.unchanged(earlier)] };
  if (held.some((grant) => (role ? grant.role === role : grant.role !== "guest"))) return asHeld;
  if (role === undefined) throw invalid`${email} has no staff role yet. Name one.`;
  return { role, properties: null, guards: [] };
}

function summarise(invitation: HeldInvitation): InvitationSummary {
  return {
    id: invitation.invitationId,
    email: invitation.person.email,
    name: invitation.person.name,
    created_at: invitation.createdAt,
    expires_at: invitation.expiresAt,
    expired: hasExpired(invitation),
    state: stateOf(invitation),
    role: invitation.role,
    properties: invitation.properties,
  };
}
