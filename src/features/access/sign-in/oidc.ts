// Signing in through the group's provider. A person is an issuer and a subject; an email only links them, once.

import { keyedHash } from "../../../kernel/hashing.ts";
import { denied, notFound } from "../../../kernel/refusal.ts";
import { People } from "../store/people.ts";
import { SignInMethods } from "../store/sign-in-methods.ts";
import { callbackPath } from "./addresses.ts";
import { type Attempt, answerChallenge, type Challenge, newChallenge } from "./attempts.ts";
import { acceptInvitation, openInvitation } from "./invitations.ts";
import { authorizationUrl, identityFrom, type ProviderIdentity, type Trip } from "./oidc-client.ts";
import type { Proof } from "./sign-ins.ts";

type Recognised = Pick<Proof, "person" | "changes">;

export async function hasProvider({ database }: Attempt): Promise<boolean> {
  return (await new SignInMethods(database).provider()) !== undefined;
}

export async function leaveForProvider(
  attempt: Attempt,
  purpose: Pick<Challenge, "invitation" | "next">,
): Promise<{ url: string; setCookie: string }> {
  const { challenge, setCookie } = newChallenge(attempt, "oidc", purpose);
  return { url: await authorizationUrl(await tripOf(attempt, challenge)), setCookie };
}

export function returnFromProvider(attempt: Attempt): Promise<{ challenge: Challenge; setCookie: string }> {
  return answerChallenge(attempt, "oidc", async (challenge) => {
    const identity = await identityFrom(await tripOf(attempt, challenge), new URL(attempt.request.url));
    if (challenge.invitation !== undefined) return linkByInvitation(attempt, identity, challenge.invitation);
    const person = await new SignInMethods(attempt.database).personKnownAs(identity);
    return person ? { person } : linkByEmail(attempt, identity);
  });
}

async function linkByInvitation(
  attempt: Attempt,
  identity: ProviderIdentity,
  token: string,
): Promise<Recognised> {
  const methods = new SignInMethods(attempt.database);
  const { person, personId } = await openInvitation(attempt, token);
  const holder = await methods.personKnownAs(identity);
  if (holder && holder.personId !== personId) {
    throw denied`That company account belongs to someone else here. Sign out of it, and open the invitation again.`;
  }
  const link = methods.link({ issuer: identity.issuer, subject: identity.subject, personId });
  return { person, changes: async () => [...(await acceptInvitation(attempt, token)), ...link] };
}

async function linkByEmail({ database }: Attempt, identity: ProviderIdentity): Promise<Recognised> {
  const { issuer, subject } = identity;
  const email = await identity.verifiedEmail();
  if (email === null) {
    throw denied`Your company account has no verified email, so it cannot be matched to a person. Ask your admin for an invitation.`;
  }
  // Not toLowerCase on the whole: it turns the Kelvin sign into a k, and so one address into another.
  const person = await new People(database).byEmail(
    email.replace(/[A-Z]/g, (capital) => capital.toLowerCase()),
  );
  if (person === undefined) {
    throw denied`Nobody in this hotel group has your company account's email. Ask your admin for an invitation.`;
  }
  const methods = new SignInMethods(database);
  if (await methods.isLinked(person.personId, issuer)) {
    throw denied`That email is already linked to another company account. Ask the operator for a new invitation.`;
  }
  return { person, changes: async () => methods.link({ issuer, subject, personId: person.personId }) };
}

async function tripOf({ services, request, group, database }: Attempt, challenge: Challenge): Promise<Trip> {
  const provider = await new SignInMethods(database).provider();
  if (provider === undefined) throw notFound`This hotel group has no company sign-in. Use a passkey.`;
  const derived = (purpose: string): string => keyedHash(group.hashKey, `oidc ${purpose}`, challenge.value);
  return {
    provider,
    settings: services.settings,
    redirectUri: new URL(callbackPath(group.groupId), request.url).href,
    state: derived("state"),
    nonce: derived("nonce"),
    verifier: derived("verifier"),
  };
}
