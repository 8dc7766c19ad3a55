import type { Change } from "../../../engine/store/database.ts";
import { sha256 } from "../../../kernel/hashing.ts";
import { notFound, type Refusal } from "../../../kernel/refusal.ts";
import { type HeldInvitation, Invitations } from "../store/invitations.ts";
import { SignInMethods } from "../store/sign-in-methods.ts";
import { SignIns } from "../store/sign-ins.ts";
import { readInvitationToken } from "./addresses.ts";
import type { Attempt } from "./attempts.ts";
import { stateOf } from "./invited-role.ts";

/** The same words whatever is wrong with the link. */
export function unusableInvitation(): Refusal {
  return notFound`This invitation has expired, was already used or was withdrawn. Ask your admin for a new one.`;
}

/** Reads it, and changes nothing: mail scanners open links too. */
export async function openInvitation({ database }: Attempt, token: string): Promise<HeldInvitation> {
  const invitations = new Invitations(database);
  const invitation = await invitations.bySecret(sha256(readInvitationToken(token).secret));
  if (!invitation || stateOf(invitation) !== "open" || invitation.person.disabledAt !== null)
    throw unusableInvitation();
  return invitation;
}

/** Uses it up, and ends the person's earlier ways in, since a lost passkey may be in other hands. */
export async function acceptInvitation(attempt: Attempt, token: string): Promise<Change[]> {
  const { database } = attempt;
  const invitation = await openInvitation(attempt, token);
  const { personId, byOperator } = invitation;
  const invitations = new Invitations(database);
  return [
    ...(byOperator ? [] : [invitations.stillNewcomer(personId)]),
    ...invitations.remove(invitation),
    ...new SignInMethods(database).forgetAllOf(personId),
    new SignIns(database).endAllOf(personId),
  ];
}
