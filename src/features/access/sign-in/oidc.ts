// Signing in through the group's provider. A person is an issuer and a subject; an email only links them, once.

import { denied, notFound } from "../../../kernel/refusal.ts";
import { People } from "../store/people.ts";
import { type IdentityProvider, SignInMethods } from "../store/sign-in-methods.ts";
import { asStored } from "./account-choice.ts";
import { type Attempt, answerChallenge, type Challenge, newChallenge } from "./attempts.ts";
import { acceptInvitation, openInvitation } from "./invitations.ts";
import { authorizationUrl, identityFrom, type ProviderIdentity, tripTo } from "./oidc-client.ts";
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
  return { url: await authorizationUrl(tripTo(await providerOf(attempt), attempt, challenge)), setCookie };
}

export function returnFromProvider(attempt: Attempt): Promise<{ challenge: Challenge; setCookie: string }> {
  return answerChallenge(attempt, "oidc", async (challenge) => {
    const trip = tripTo(await providerOf(attempt), attempt, challenge);
    const identity = await identityFrom(trip, new URL(attempt.request.url));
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
  const { person, personId, accountEmail } = await openInvitation(attempt, token);
  const holder = await methods.personKnownAs(identity);
  if (holder && holder.personId !== personId) {
    throw denied`That company account belongs to someone else here. Continue again, and choose your own.`;
  }
  // An address that nobody vouches for cannot let someone in, but it is enough to stop a mistake.
  const email = await identity.email();
  if (email && ![person.email, accountEmail].includes(asStored(email.address))) {
    throw denied`You chose the company account ${email.address}, which is not the one invited. Continue again, and choose your own. If that is your own, ask your admin to allow it on your page under People.`;
  }
  const link = methods.link({ issuer: identity.issuer, subject: identity.subject, personId });
  return { person, changes: async () => [...(await acceptInvitation(attempt, token)), ...link] };
}

async function linkByEmail({ database }: Attempt, identity: ProviderIdentity): Promise<Recognised> {
  const { issuer, subject } = identity;
  const email = await identity.email();
  if (!email?.isVerified) {
    throw denied`Your company account has no verified email, so it cannot be matched to a person. Ask your admin for an invitation.`;
  }
  const person = await new People(database).byEmail(asStored(email.address));
  if (person === undefined) {
    throw denied`Nobody in this hotel group has your company account's email. Ask your admin for an invitation.`;
  }
  const methods = new SignInMethods(database);
  if (await methods.isLinked(person.personId, issuer)) {
    throw denied`That email is already linked to another company account. Ask your admin to unlink it.`;
  }
  return { person, changes: async () => methods.link({ issuer, subject, personId: person.personId }) };
}

async function providerOf({ database }: Attempt): Promise<IdentityProvider> {
  const provider = await new SignInMethods(database).provider();
  if (provider === undefined) throw notFound`This hotel group has no company sign-in. Use a passkey.`;
  return provider;
}
