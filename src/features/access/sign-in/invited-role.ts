// A role belongs to its invitation until the person arrives.

import type { Change, GroupDatabase } from "../../../engine/store/database.ts";
import { hasExpired } from "../../../kernel/dates.ts";
import { sha256 } from "../../../kernel/hashing.ts";
import { type HeldInvitation, Invitations } from "../store/invitations.ts";
import { type Grant, People } from "../store/people.ts";
import { readInvitationToken } from "./addresses.ts";

/** `void` is an admin's link for someone who has got access in another way since: the admin may have kept it. */
export type InvitationState = "open" | "expired" | "void";

interface Arrival {
  readonly grants: readonly Grant[];
  /** They go before the sign-in's other changes, which end the person's being a newcomer. */
  readonly guards: readonly Change[];
  readonly changes: readonly Change[];
}

export function stateOf(invitation: HeldInvitation): InvitationState {
  if (!invitation.byOperator && !invitation.isForNewcomer) return "void";
  return hasExpired(invitation) ? "expired" : "open";
}

/**
 * What a sign-in takes from the person's invitation. A newcomer's company account accepts it without the
 * link. Anyone else needs the link, so that a stolen passkey cannot spend the one that replaces it.
 */
export async function planArrival(
  database: GroupDatabase,
  personId: string,
  token: string | undefined,
): Promise<Arrival> {
  const invitations = new Invitations(database);
  const invitation = await invitations.ofPerson(personId);
  const nothing = { grants: [], guards: [], changes: [] };
  if (invitation === undefined || stateOf(invitation) !== "open") return nothing;
  const hasLink = token !== undefined && sha256(readInvitationToken(token).secret) === invitation.secretHash;
  if (!hasLink && !invitation.isForNewcomer) return nothing;

  const { groupId, role, properties } = invitation;
  const grants = role === null ? [] : [{ groupId, personId, role, properties }];
  const people = new People(database);
  return {
    grants,
    guards: [invitations.unchanged(invitation), ...(hasLink ? [] : [invitations.stillNewcomer(personId)])],
    changes: [
      ...grants.map((grant) => people.setGrant(personId, grant.role, grant.properties)),
      invitations.removeAnyOf(personId),
    ],
  };
}
