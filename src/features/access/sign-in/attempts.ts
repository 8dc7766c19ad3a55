// What passkeys and providers share: a challenge bound to one browser, and the record of a failure.
import { timingSafeEqual } from "node:crypto";
import { STATUS_OF_REFUSAL } from "../../../engine/audit/record.ts";
import { cookie, cookiesOf } from "../../../engine/pages/cookies.ts";
import { actionOf, outsider, toRefusal } from "../../../engine/pipeline/recorded.ts";
import type { Services } from "../../../engine/services.ts";
import type { Change, GroupDatabase } from "../../../engine/store/database.ts";
import type { HotelGroup } from "../../../engine/store/directory.ts";
import { hasExpired, later, MINUTE_MS } from "../../../kernel/dates.ts";
import { keyedHash, sha256 } from "../../../kernel/hashing.ts";
import { newSecret } from "../../../kernel/ids.ts";
import { denied, invalid, type Refusal } from "../../../kernel/refusal.ts";
import { SignInAttempts } from "../store/sign-in-attempts.ts";
import { type Proof, startSignIn } from "./sign-ins.ts";

/** One request of someone who is trying to sign in to a group. */
export interface Attempt {
  readonly services: Services;
  readonly request: Request;
  readonly group: HotelGroup;
  readonly database: GroupDatabase;
}

/** It travels in a signed cookie, so that a stranger who starts a sign-in makes the server store nothing. */
export interface Challenge {
  readonly value: string;
  readonly expiresAt: string;
  /** The token of the invitation being accepted. */
  readonly invitation?: string | undefined;
  /** Where to go on to, after a visit to the provider. */
  readonly next?: string | undefined;
  /** The id of the provider's draft that an admin is trying. */
  readonly draft?: string | undefined;
}

type Method = Proof["method"];

export const CHALLENGE_MS = 10 * MINUTE_MS;
/** Browsers drop a cookie of over 4,096 bytes without a word. */
const MAX_COOKIE_CHARACTERS = 4000;
export const MAX_RECORDED_FAILURES_PER_HOUR = 30;

/** undefined when there is no such group to sign in to. */
export async function attemptAt(
  services: Services,
  request: Request,
  groupId: string,
): Promise<Attempt | undefined> {
  const group = await services.directory.group(groupId);
  if (group === undefined || (group.isDemo && services.settings.DEPLOYMENT === "real")) return undefined;
  return { services, request, group, database: services.database(groupId) };
}

export function newChallenge(
  { request, group }: Attempt,
  method: Method,
  purpose: Pick<Challenge, "invitation" | "next" | "draft">,
): { challenge: Challenge; setCookie: string } {
  const challenge = {
    ...purpose,
    value: newSecret(),
    expiresAt: later(new Date().toISOString(), CHALLENGE_MS),
  };
  const payload = Buffer.from(JSON.stringify(challenge)).toString("base64url");
  const signed = `${payload}.${signatureOf(group, method, payload)}`;
  if (signed.length > MAX_COOKIE_CHARACTERS) {
    throw invalid`The address you came from is too long to return to. Sign in at /sign-in, then open it again.`;
  }
  return { challenge, setCookie: cookie(request, `challenge.${method}`, signed, CHALLENGE_MS) };
}

/** Checks the answer to this browser's challenge, and spends the challenge in the sign-in's own commit. */
export async function answerChallenge(
  attempt: Attempt,
  method: Method,
  prove: (challenge: Challenge) => Promise<Pick<Proof, "person" | "changes">>,
): Promise<{ challenge: Challenge; setCookie: string }> {
  const { services, request, group, database } = attempt;
  const { challenge, proof } = await recordingFailure(attempt, method, async () => {
    const challenge = await openChallenge(attempt, method);
    return { challenge, proof: await prove(challenge) };
  });
  const changes = async (): Promise<Change[]> => {
    // Again, since the provider may have been slow or the same answer may be racing this one.
    const { value, expiresAt } = await openChallenge(attempt, method);
    const spend = new SignInAttempts(database).spend(value, expiresAt, new Date().toISOString());
    return [...spend, ...((await proof.changes?.()) ?? [])];
  };
  const setCookie = await startSignIn(services, request, {
    group,
    person: proof.person,
    method,
    changes,
    invitation: challenge.invitation,
  });
  return { challenge, setCookie };
}

/** Why this browser left, even if its challenge has expired, so that a second try still gets there. */
export function purposeOf(
  attempt: Attempt,
  method: Method,
): Pick<Challenge, "invitation" | "next" | "draft"> {
  return challengeInCookie(attempt, method) ?? {};
}

/** For the steps before a person is known. After that, `startSignIn` keeps the record. */
export async function recordingFailure<Result>(
  attempt: Attempt,
  method: Method,
  step: () => Promise<Result>,
): Promise<Result> {
  try {
    return await step();
  } catch (error) {
    const refusal = toRefusal(error);
    await recordFailure(attempt, method, refusal);
    throw refusal;
  }
}

async function recordFailure(
  { services, group, database }: Attempt,
  method: Method,
  { code }: Refusal,
): Promise<void> {
  const attempts = new SignInAttempts(database);
  const hour = new Date().toISOString().slice(0, "YYYY-MM-DDTHH".length);
  const room = MAX_RECORDED_FAILURES_PER_HOUR - (await attempts.failuresIn(hour));
  if (room <= 0) return;
  await services.commit({
    record: {
      ...actionOf(outsider(group, "anonymous"), "sign_in").record,
      status: STATUS_OF_REFUSAL[code],
      code,
      detail: room === 1 ? `${method}; further failures this hour are not recorded` : method,
    },
    changes: attempts.countFailure(hour, MAX_RECORDED_FAILURES_PER_HOUR),
  });
}

export async function openChallenge(attempt: Attempt, method: Method): Promise<Challenge> {
  const challenge = challengeInCookie(attempt, method);
  if (
    !challenge ||
    hasExpired(challenge) ||
    (await new SignInAttempts(attempt.database).isSpent(challenge.value))
  ) {
    throw denied`This sign-in has expired, or was started in another browser. Start again.`;
  }
  return challenge;
}

function challengeInCookie({ request, group }: Attempt, method: Method): Challenge | undefined {
  const [payload = "", signature = ""] = cookiesOf(request).get(`challenge.${method}`)?.split(".") ?? [];
  const expected = signatureOf(group, method, payload);
  if (!timingSafeEqual(Buffer.from(sha256(signature)), Buffer.from(sha256(expected)))) return undefined;
  return JSON.parse(Buffer.from(payload, "base64url").toString());
}

function signatureOf(group: HotelGroup, method: Method, payload: string): string {
  return keyedHash(group.hashKey, `${method} challenge`, payload);
}
