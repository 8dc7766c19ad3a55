import type { Feature } from "../../engine/feature.ts";
import {
  removeIdentityProvider,
  setIdentityProvider,
  showIdentityProvider,
} from "./operations/identity-provider.ts";
import { invitePerson, listInvitations, revokeInvitation } from "./operations/invitations.ts";
import { createKey, listKeys, revokeKey, rotateKey } from "./operations/keys.ts";
import {
  addPerson,
  disablePerson,
  enablePerson,
  listPeople,
  removePerson,
  revokeRole,
} from "./operations/people.ts";
import { allowAccount, unlinkAccount } from "./operations/recovery.ts";
import { credentials, grants, guestLinks, people } from "./schema.ts";
import {
  identities,
  identityProviders,
  invitations,
  passkeys,
  providerDrafts,
  signInFailures,
  signIns,
  spentChallenges,
} from "./sign-in/schema.ts";
import { linksRestOnBookings } from "./store/dependents.ts";

export { type Authenticator, bearerToken, type Freshness } from "./authenticator.ts";
export { assistantOf, consoleCallerOf, PUBLIC_CREDENTIAL } from "./callers.ts";
export { importKeyOf } from "./import-keys.ts";
export { invitePerson } from "./operations/invitations.ts";
export { createKey } from "./operations/keys.ts";
export { addPerson, enablePerson } from "./operations/people.ts";
export { withHostName } from "./sign-in/addresses.ts";
export {
  endSignIn,
  signedInCaller,
  signInHashOf,
  signInOf,
  signInsOf,
  type Ticket,
} from "./sign-in/sign-ins.ts";
export { standingBySecret } from "./store/directory.ts";
export { GuestLinks } from "./store/guest-links.ts";
export { People, type Person, Staff } from "./store/people.ts";
export type { SignedIn } from "./store/sign-ins.ts";
export { Uptake } from "./store/uptake.ts";
export { createGuestLink } from "./tools/create-guest-link.ts";
export { endGuestLinks } from "./tools/end-guest-links.ts";

export const accessFeature: Feature = {
  operations: [
    ...[listPeople, addPerson, revokeRole, disablePerson, enablePerson, removePerson],
    ...[listKeys, createKey, revokeKey, rotateKey],
    ...[listInvitations, invitePerson, revokeInvitation],
    ...[showIdentityProvider, setIdentityProvider, removeIdentityProvider, unlinkAccount, allowAccount],
  ],
  importRules: [linksRestOnBookings],
  tables: [
    ...[people, grants, credentials, guestLinks],
    ...[invitations, passkeys, identityProviders, identities, spentChallenges, signInFailures, signIns],
    providerDrafts,
  ],
  pages: () => import("./pages/index.ts"),
};
