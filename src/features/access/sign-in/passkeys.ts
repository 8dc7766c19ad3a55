import type { AuthenticationResponseJSON, VerifyAuthenticationResponseOpts } from "@simplewebauthn/server";
import { denied } from "../../../kernel/refusal.ts";
import { SignInMethods } from "../store/sign-in-methods.ts";
import { type Attempt, answerChallenge, CHALLENGE_MS, type Challenge, newChallenge } from "./attempts.ts";
import { acceptInvitation, openInvitation } from "./invitations.ts";

/** What the page's script hands to the browser, and the cookie that remembers the challenge. */
export interface PasskeyPrompt {
  readonly options: object;
  readonly setCookie: string;
}

type Expectations = Omit<VerifyAuthenticationResponseOpts, "response" | "credential">;

export async function promptToCreatePasskey(attempt: Attempt, token: string): Promise<PasskeyPrompt> {
  const { generateRegistrationOptions } = await webAuthn();
  const { person } = await openInvitation(attempt, token);
  const { challenge, setCookie } = newChallenge(attempt, "passkey", { invitation: token });
  const options = await generateRegistrationOptions({
    rpName: "Hotel tools",
    rpID: new URL(attempt.request.url).hostname,
    userID: Uint8Array.from(Buffer.from(person.personId)),
    // One person may work for several groups on this server, with a passkey for each.
    userName: `${person.email} (${attempt.group.groupId})`,
    userDisplayName: person.name ?? "",
    challenge: challenge.value,
    timeout: CHALLENGE_MS,
    authenticatorSelection: { residentKey: "required", userVerification: "required" },
  });
  return { options, setCookie };
}

/** Accepts the invitation with a new passkey. Gives the sign-in's Set-Cookie value. */
export async function createPasskey(attempt: Attempt, token: string, answer: string): Promise<string> {
  const { verifyRegistrationResponse } = await webAuthn();
  const { setCookie } = await answerChallenge(attempt, "passkey", async (challenge) => {
    const { person } = await openInvitation(attempt, token);
    if (challenge.invitation !== token) refuseAnswer();
    const { registrationInfo } = await checking(() =>
      verifyRegistrationResponse({ response: JSON.parse(answer), ...expectations(attempt, challenge) }),
    );
    const { id, publicKey, counter } = registrationInfo?.credential ?? refuseAnswer();
    const add = new SignInMethods(attempt.database).addPasskey({
      passkeyId: id,
      personId: person.personId,
      publicKey: Buffer.from(publicKey).toString("base64url"),
      counter,
    });
    return { person, changes: async () => [...(await acceptInvitation(attempt, token)), ...add] };
  });
  return setCookie;
}

export async function promptForPasskey(attempt: Attempt): Promise<PasskeyPrompt> {
  const { generateAuthenticationOptions } = await webAuthn();
  const { challenge, setCookie } = newChallenge(attempt, "passkey", {});
  const options = await generateAuthenticationOptions({
    rpID: new URL(attempt.request.url).hostname,
    challenge: challenge.value,
    timeout: CHALLENGE_MS,
    userVerification: "required",
  });
  return { options, setCookie };
}

/** Gives the sign-in's Set-Cookie value. */
export async function signInWithPasskey(attempt: Attempt, answer: string): Promise<string> {
  const { verifyAuthenticationResponse } = await webAuthn();
  const methods = new SignInMethods(attempt.database);
  const { setCookie } = await answerChallenge(attempt, "passkey", async (challenge) => {
    const response = await checking<AuthenticationResponseJSON | null>(() => JSON.parse(answer));
    if (typeof response?.id !== "string") refuseAnswer();
    const found = await methods.passkey(response.id);
    if (found === undefined) {
      throw denied`That passkey is not known in this hotel group. Choose another, or ask for an invitation.`;
    }
    const { passkeyId: id, publicKey, counter } = found.passkey;
    const credential = { id, publicKey: new Uint8Array(Buffer.from(publicKey, "base64url")), counter };
    const { verified, authenticationInfo } = await checking(() =>
      verifyAuthenticationResponse({ response, credential, ...expectations(attempt, challenge) }),
    );
    if (!verified) refuseAnswer();
    return {
      person: found.person,
      changes: async () => methods.usePasskey(id, authenticationInfo.newCounter),
    };
  });
  return setCookie;
}

function expectations({ request }: Attempt, challenge: Challenge): Expectations {
  const { origin, hostname } = new URL(request.url);
  return {
    expectedChallenge: Buffer.from(challenge.value).toString("base64url"),
    expectedOrigin: origin,
    expectedRPID: hostname,
    requireUserVerification: true,
  };
}

/** The library throws for every flaw in an answer, in words that quote it. */
async function checking<Result>(check: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await check();
  } catch {
    return refuseAnswer();
  }
}

function refuseAnswer(): never {
  throw denied`The passkey could not be verified. Try again, and unlock it with your fingerprint, face or PIN.`;
}

/** Loaded at the first sign-in, since its ASN.1 tables would cost every start-up a tenth of its time. */
function webAuthn(): Promise<typeof import("@simplewebauthn/server")> {
  return import("@simplewebauthn/server");
}
