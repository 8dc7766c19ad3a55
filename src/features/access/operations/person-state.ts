import { stateOf } from "../sign-in/invited-role.ts";
import type { HeldInvitation } from "../store/invitations.ts";
import type { Grant, Person } from "../store/people.ts";

export type PersonState =
  "disabled" | "active" | "invited" | "invitation_expired" | "not_signed_in" | "no_role";

interface Facts {
  readonly grants: readonly Grant[];
  readonly invitation: HeldInvitation | undefined;
  readonly hasArrived: boolean;
}

export function personState(person: Person, { grants, invitation, hasArrived }: Facts): PersonState {
  if (person.disabledAt !== null) return "disabled";
  if (hasArrived && grants.length > 0) return "active";
  const link = invitation && stateOf(invitation);
  if (link === "open") return "invited";
  if (link === "expired") return "invitation_expired";
  return grants.length > 0 ? "not_signed_in" : "no_role";
}
