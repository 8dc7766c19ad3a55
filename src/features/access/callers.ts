// The only place where a Caller is made.

import type { Services } from "../../engine/services.ts";
import type { HotelGroup } from "../../engine/store/directory.ts";
import type { Caller, CallerFacts, GuestScope } from "../../kernel/caller.ts";
import { hasExpired } from "../../kernel/dates.ts";
import { keyedHash } from "../../kernel/hashing.ts";
import { IMPORTER, type Role } from "../../kernel/roles.ts";
import type { Settings } from "../../kernel/settings.ts";
import type { Standing } from "./store/directory.ts";
import type { Grant } from "./store/people.ts";
import type { SignedIn } from "./store/sign-ins.ts";

export const PUBLIC_CREDENTIAL = "public";

/** null when the credential is revoked or expired, or its person is disabled or no longer holds the role. */
export function callerOf(standing: Standing | undefined, settings: Settings): Caller | null {
  if (standing === undefined) return null;
  const { credential, person, grant, group } = standing;
  if (credential.role === IMPORTER) return null;
  if (grant === null || credential.revokedAt !== null || person.disabledAt !== null) return null;
  if (hasExpired(credential) || (group.isDemo && settings.DEPLOYMENT === "real")) return null;
  return authenticated({
    ...groupFacts(group),
    personId: person.personId,
    subject: person.subject,
    role: credential.role,
    properties: intersect(credential.properties, grant.properties),
    guest: credential.role === "guest" ? guestScopeOf(standing) : null,
    credentialId: credential.credentialId,
    channel: "assistant",
    toolsets: credential.toolsets,
    readOnly: credential.readOnly,
    callsPerMinute: credential.callsPerMinute ?? roleRate(credential.role, settings),
    expiresAt: credential.expiresAt,
  });
}

/** A signed-in person, in one of their roles and at that grant's hotels only. */
export function consoleCallerOf(
  { signIn, person, group }: SignedIn,
  grant: Grant,
  services: Services,
): Caller {
  return authenticated({
    ...groupFacts(group),
    personId: person.personId,
    subject: person.subject,
    role: grant.role,
    properties: grant.properties,
    guest: null,
    credentialId: signIn.signInId,
    channel: "console",
    toolsets: services.catalogue.toolsetsOf(grant.role),
    readOnly: false,
    callsPerMinute: roleRate(grant.role, services.settings),
    expiresAt: signIn.expiresAt,
  });
}

/** A visitor to the public endpoint. They are told apart by their address, which is kept only as a keyed hash. */
export function visitorOf(group: HotelGroup, address: string, { settings, catalogue }: Services): Caller {
  const subject = keyedHash(group.hashKey, "visitor", address);
  const demoGuest = group.isDemo ? group.demoGuestEmail : null;
  return authenticated({
    ...groupFacts(group),
    personId: subject,
    subject,
    role: "guest",
    properties: null,
    guest: demoGuest === null ? { kind: "nobody" } : { kind: "email", email: demoGuest },
    credentialId: PUBLIC_CREDENTIAL,
    channel: "public",
    toolsets: catalogue.toolsetsOf("guest"),
    readOnly: true,
    callsPerMinute: settings.RATE_LIMIT_PUBLIC ?? settings.RATE_LIMIT_GUEST,
    dailyCaps: {
      allVisitors: group.publicDailyCap,
      oneVisitor: Math.ceil((group.publicDailyCap * group.publicVisitorShare) / 100),
    },
    expiresAt: null,
  });
}

/** A model that acts for someone at the console. What it asks for is never their click. */
export function assistantOf(person: Caller, toolsets: readonly string[]): Caller {
  const held = toolsets.filter((toolset) => person.toolsets.includes(toolset));
  return authenticated({ ...person, channel: "assistant", toolsets: held });
}

function authenticated(facts: CallerFacts): Caller {
  return facts as Caller;
}

function groupFacts({
  groupId,
  hashKey,
  accessVersion,
}: HotelGroup): Pick<CallerFacts, "groupId" | "hashKey" | "accessVersion"> {
  return { groupId, hashKey, accessVersion };
}

function guestScopeOf({ credential, person }: Standing): GuestScope {
  const { stayPropertyId: propertyId, stayBookingId: bookingId } = credential;
  if (propertyId !== null && bookingId !== null) return { kind: "stay", stay: { propertyId, bookingId } };
  return person.email === null ? { kind: "nobody" } : { kind: "email", email: person.email };
}

export function intersect(
  a: readonly string[] | null,
  b: readonly string[] | null,
): readonly string[] | null {
  if (a === null || b === null) return a ?? b;
  return a.filter((propertyId) => b.includes(propertyId));
}

function roleRate(role: Role, settings: Settings): number {
  const rates: Record<Role, number> = {
    guest: settings.RATE_LIMIT_GUEST,
    front_desk: settings.RATE_LIMIT_FRONT_DESK,
    manager: settings.RATE_LIMIT_MANAGER,
    finance: settings.RATE_LIMIT_FINANCE,
    auditor: settings.RATE_LIMIT_AUDITOR,
    admin: settings.RATE_LIMIT_MANAGER,
  };
  return rates[role];
}
