// Console sign-ins: one cookie per group, whichever way the person proved who they are.

import { cookie, cookiesOf } from "../../../engine/pages/cookies.ts";
import { type Action, actionOf, resultOf, runRecorded } from "../../../engine/pipeline/recorded.ts";
import type { Services } from "../../../engine/services.ts";
import type { Change } from "../../../engine/store/database.ts";
import type { HotelGroup } from "../../../engine/store/directory.ts";
import type { Caller } from "../../../kernel/caller.ts";
import { HOUR_MS, later } from "../../../kernel/dates.ts";
import { sha256 } from "../../../kernel/hashing.ts";
import { newId, newSecret } from "../../../kernel/ids.ts";
import { denied } from "../../../kernel/refusal.ts";
import type { Role } from "../../../kernel/roles.ts";
import { consoleCallerOf } from "../callers.ts";
import { People, type Person } from "../store/people.ts";
import { type SignedIn, SignIns } from "../store/sign-ins.ts";
import { planArrival } from "./invited-role.ts";

export interface Proof {
  readonly group: HotelGroup;
  readonly person: Person;
  readonly method: "passkey" | "oidc" | "demo";
  /** The token of the invitation that they came by. */
  readonly invitation?: string | undefined;
  /** What stands or falls with the sign-in, such as using up an invitation. Planned again after a lost race. */
  changes?(): Promise<readonly Change[]>;
}

/** What finds a person's sign-in again. */
export interface Ticket {
  readonly groupId: string;
  readonly role: Role;
  readonly secretHash: string;
}

/** A long shift. */
const SIGN_IN_MS = 12 * HOUR_MS;
const COOKIE = "sign-in.";
const MAX_GROUPS_PER_BROWSER = 10;

/** Records the sign-in and gives its Set-Cookie value. A refusal is recorded, then thrown. */
export async function startSignIn(services: Services, request: Request, proof: Proof): Promise<string> {
  const { group, person, method } = proof;
  const { groupId } = group;
  const database = services.database(groupId);
  const secret = newSecret();
  const signInId = newId("SIN");
  const outcome = await runRecorded(services, personAction(proof, signInId, "sign_in"), async (note) => {
    note({ detail: method });
    const people = new People(database);
    const [current, grants, arrival] = await Promise.all([
      people.find(person.personId),
      people.grants(person.personId),
      planArrival(database, person.personId, proof.invitation),
    ]);
    if (
      !current ||
      !maySignIn({ group, person: current, grants: [...grants, ...arrival.grants] }, services)
    ) {
      throw denied`Your account has no staff access here. Ask your group's admin.`;
    }
    const expiresAt = later(new Date().toISOString(), SIGN_IN_MS);
    const signIn = { groupId, signInId, secretHash: sha256(secret), personId: person.personId, expiresAt };
    return {
      result: null,
      changes: [
        people.stillEnabled(person.personId),
        ...people.stillHeld(grants),
        ...arrival.guards,
        ...((await proof.changes?.()) ?? []),
        ...arrival.changes,
        new SignIns(database).add(signIn),
      ],
      changesAccess: arrival.grants.some(({ role }) => grants.some((held) => held.role === role)),
    };
  });
  resultOf(outcome);
  return cookie(request, COOKIE + groupId, secret, SIGN_IN_MS);
}

/** Gives the Set-Cookie value that makes the browser forget it too. */
export async function endSignIn(services: Services, request: Request, signedIn: SignedIn): Promise<string> {
  const { groupId, signInId, secretHash } = signedIn.signIn;
  const changes = [new SignIns(services.database(groupId)).end(secretHash)];
  const action = personAction(signedIn, signInId, "sign_out");
  resultOf(await runRecorded(services, action, async () => ({ result: null, changes })));
  return cookie(request, COOKIE + groupId, "", 0);
}

/** Read afresh on every request, so that a change of access holds from the next one. Staff grants only. */
export async function signInOf(
  services: Services,
  request: Request,
  groupId: string,
): Promise<SignedIn | null> {
  const secretHash = signInHashOf(request, groupId);
  return secretHash === "" ? null : signInByHash(services, groupId, secretHash);
}

/** Empty when the browser has no sign-in to the group. */
export function signInHashOf(request: Request, groupId: string): string {
  const secret = cookiesOf(request).get(COOKIE + groupId);
  return secret === undefined ? "" : sha256(secret);
}

/** The signed-in person in one role, as things stand now. */
export async function signedInCaller(
  services: Services,
  { groupId, role, secretHash }: Ticket,
): Promise<Caller> {
  const signedIn = await signInByHash(services, groupId, secretHash);
  const grant = signedIn?.grants.find((held) => held.role === role);
  if (!signedIn || !grant) throw denied`Your sign-in or your role has ended.`;
  return consoleCallerOf(signedIn, grant, services);
}

async function signInByHash(
  services: Services,
  groupId: string,
  secretHash: string,
): Promise<SignedIn | null> {
  const found = await new SignIns(services.database(groupId)).find(secretHash, new Date().toISOString());
  if (found === undefined || !maySignIn(found, services)) return null;
  return { ...found, grants: found.grants.filter(({ role }) => role !== "guest") };
}

/** Every group that this browser is signed in to. */
export async function signInsOf(services: Services, request: Request): Promise<SignedIn[]> {
  const names = [...cookiesOf(request).keys()].filter((name) => name.startsWith(COOKIE));
  const groupIds = names.slice(0, MAX_GROUPS_PER_BROWSER).map((name) => name.slice(COOKIE.length));
  const found = await Promise.all(groupIds.map((groupId) => signInOf(services, request, groupId)));
  return found.filter((signedIn) => signedIn !== null);
}

function maySignIn({ group, person, grants }: Omit<SignedIn, "signIn">, { settings }: Services): boolean {
  if (person.disabledAt !== null || (group.isDemo && settings.DEPLOYMENT === "real")) return false;
  return grants.some(({ role }) => role !== "guest");
}

/** Signing in and out is done by a person, before or after any one role. */
function personAction(
  { group, person }: Pick<Proof, "group" | "person">,
  signInId: string,
  tool: string,
): Action {
  const { groupId, hashKey } = group;
  return actionOf({ groupId, hashKey, role: "staff", subject: person.subject, credentialId: signInId }, tool);
}
