import { z } from "zod";
import {
  ADMINS,
  defineOperation,
  OPERATOR,
  type OperationContext,
  type Requester,
} from "../../../engine/pipeline/operation.ts";
import type { Work } from "../../../engine/pipeline/recorded.ts";
import type { Change } from "../../../engine/store/database.ts";
import type { Scope } from "../../../engine/store/scope.ts";
import type { BookingRef } from "../../../kernel/caller.ts";
import { DAY_MS, hasExpired, later } from "../../../kernel/dates.ts";
import { bookingIdField, dateField, emailField, nameField } from "../../../kernel/fields.ts";
import { sha256 } from "../../../kernel/hashing.ts";
import { newId, newSecret } from "../../../kernel/ids.ts";
import { MAX_CALLS_PER_MINUTE } from "../../../kernel/limits.ts";
import type { Page } from "../../../kernel/paging.ts";
import { conflict, invalid, notFound } from "../../../kernel/refusal.ts";
import { type CredentialRole, IMPORTER, KEY_ROLES, type Role } from "../../../kernel/roles.ts";
import { say } from "../../../kernel/sentence.ts";
import { type Booking, Bookings } from "../../bookings/index.ts";
import { requireHotels } from "../../hotels/index.ts";
import { Credentials, type HeldCredential, type NewCredential } from "../store/credentials.ts";
import { Invitations } from "../store/invitations.ts";
import { type Grant, People } from "../store/people.ts";
import { findOrAddPerson, propertiesField } from "./granting.ts";

/** The only time that the key itself is shown. */
export interface IssuedKey {
  readonly id: string;
  readonly key: string;
}

export interface KeySummary {
  readonly id: string;
  readonly email: string | null;
  readonly role: CredentialRole;
  readonly label: string | null;
  readonly properties: readonly string[] | null;
  readonly toolsets: readonly string[];
  readonly read_only: boolean;
  readonly rate_limit: number | null;
  readonly booking: string | null;
  readonly created_at: string;
  readonly expires_at: string | null;
  readonly last_used_at: string | null;
  readonly revoked_at: string | null;
}

/** Whoever sees a key can act as its person. */
const whyNot = say`Only the operator makes a key for someone else. Make your own under Connections.`;

export const listKeys = defineOperation({
  name: "key.list",
  who: ADMINS,
  route: "GET /keys",
  input: {},
  async run(_, { database }) {
    return {
      result: { keys: (await new Credentials(database).ofKind("key")).map(summarise) },
    };
  },
});

export const createKey = defineOperation({
  name: "key.create",
  who: OPERATOR,
  whyNot,
  route: "POST /keys",
  status: 201,
  input: {
    role: z.enum(KEY_ROLES),
    email: emailField,
    name: nameField.optional(),
    label: nameField.optional(),
    properties: propertiesField.optional(),
    toolsets: z.array(z.string().max(64)).min(1).max(20).optional(),
    read_only: z.boolean().default(false),
    rate_limit: z.number().int().min(1).max(MAX_CALLS_PER_MINUTE).optional(),
    expires: z
      .union([dateField, z.iso.datetime({ offset: true })], "write the date as YYYY-MM-DD")
      .optional(),
    booking: bookingIdField.optional(),
  },
  async run({ role, properties, ...input }, context) {
    await requireHotels(context.database, properties ?? []);
    const { person, changes } = await findOrAddPerson(input.email, input.name, context);
    const common = {
      personId: person.personId,
      label: input.label ?? null,
      expiresAt: input.expires === undefined ? null : expiryOf(input.expires, context.now),
    };
    if (role === IMPORTER) {
      if (input.toolsets || input.read_only || input.rate_limit || input.booking) {
        throw invalid`An import key calls no tools, so it takes no toolsets, read_only, rate_limit or booking.`;
      }
      const rights = { role, properties: properties ?? null, toolsets: [], readOnly: false };
      const { issued, change } = mint(context, { ...common, ...rights });
      return { result: issued, changes: [...changes, change] };
    }
    const people = new People(context.database);
    const grant = (await people.grants(person.personId)).find((held) => held.role === role);
    const invitation = await new Invitations(context.database).ofPerson(person.personId);
    const offered = invitation?.role === role ? invitation.properties : null;
    const granted = coveringGrant(grant, properties, offered);
    const stay =
      input.booking === undefined ? null : await findStay(context.scope, input.booking, role, properties);
    const { issued, change } = mint(context, {
      ...common,
      role,
      // Both are stored by name, so that nothing added later widens this key.
      properties: properties ?? granted,
      toolsets: toolsetsFor(context, role, input.toolsets),
      readOnly: input.read_only,
      callsPerMinute: input.rate_limit ?? null,
      stayPropertyId: stay?.propertyId ?? null,
      stayBookingId: stay?.bookingId ?? null,
    });
    const setGrant = [
      people.grantUnchanged(person.personId, role, grant),
      people.setGrant(person.personId, role, granted),
    ];
    return { result: issued, changes: [...changes, ...setGrant, change] };
  },
});

export const revokeKey = defineOperation({
  name: "key.revoke",
  who: ADMINS,
  route: "POST /keys/:key/revoke",
  input: { key: z.string() },
  async run({ key: keyId }, context) {
    const key = await findKey(keyId, context);
    if (key.revokedAt !== null) return { result: summarise(key) };
    const changes = new Credentials(context.database).revoke(keyId, context.now);
    return { result: summarise({ ...key, revokedAt: context.now }), changes, changesAccess: true };
  },
});

/** A new key with the same rights and expiry. The old one stops in the same commit. */
export const rotateKey = defineOperation({
  name: "key.rotate",
  who: OPERATOR,
  whyNot,
  route: "POST /keys/:key/rotate",
  input: { key: z.string() },
  async run({ key: keyId }, context) {
    return planRotation(await findKey(keyId, context), context);
  },
});

export async function planRotation(old: HeldCredential, context: OperationContext): Promise<Work<IssuedKey>> {
  const credentials = new Credentials(context.database);
  const revoke = await planHandOver(old, credentials, context.now);
  if (hasExpired(old)) throw conflict`That key has expired. Create a new one instead.`;
  const { email, lastUsedAt, revokedAt, successorId, ...rights } = old;
  const { issued, change } = mint(context, rights);
  const changes = [...revoke, change, credentials.setSuccessor(old.credentialId, issued.id)];
  return { result: issued, changes, changesAccess: true };
}

/** A successor that was never used may never have been seen, so rotating the old key again replaces that one. */
async function planHandOver(old: HeldCredential, credentials: Credentials, now: string): Promise<Change[]> {
  if (old.revokedAt === null) return credentials.revoke(old.credentialId, now);
  const successor = old.successorId === null ? undefined : await credentials.find(old.successorId);
  if (successor?.revokedAt !== null) {
    // A racing rotation may have replaced the successor since the old key was read.
    const current = await credentials.find(old.credentialId);
    if (current && current.successorId !== old.successorId) return planHandOver(current, credentials, now);
    throw conflict`That key is revoked. Create a new one instead.`;
  }
  if (successor.lastUsedAt !== null)
    throw conflict`That key was replaced by ${successor.credentialId}, which is in use. Rotate that one instead.`;
  return credentials.revokeUnused(successor.credentialId, now);
}

export function mint(
  { database, now, note }: OperationContext,
  rights: Omit<NewCredential, "credentialId" | "kind" | "secretHash" | "createdAt">,
): { issued: IssuedKey; change: Change } {
  const id = newId("KEY");
  const key = `hmcp_${rights.role}_${newSecret()}`;
  note({ target: id, detail: `${rights.role} key` });
  const credential = {
    ...rights,
    credentialId: id,
    kind: "key",
    secretHash: sha256(key),
    createdAt: now,
  } as const;
  return { issued: { id, key }, change: new Credentials(database).add(credential) };
}

async function findKey(keyId: string, { database, note }: OperationContext): Promise<HeldCredential> {
  const key = await new Credentials(database).find(keyId);
  if (key?.kind !== "key")
    throw notFound`This group has no key with that id. "hotel-tools key list" shows them.`;
  note({ target: keyId });
  return key;
}

/** A grant grows only by hotels that were named. Leaving them out never widens one that is held or offered. */
function coveringGrant(
  grant: Grant | undefined,
  asked: readonly string[] | undefined,
  offered: readonly string[] | null,
): readonly string[] | null {
  if (grant === undefined) return asked ?? offered;
  return grant.properties && [...new Set([...grant.properties, ...(asked ?? [])])];
}

export function toolsetsFor(
  { services }: Requester,
  role: Role,
  asked: readonly string[] | undefined,
): string[] {
  const own = services.catalogue.toolsetsOf(role);
  const foreign = asked?.filter((toolset) => !own.includes(toolset)) ?? [];
  if (foreign.length > 0) {
    throw invalid`The role ${role} has no toolset ${foreign.join(", ")}. Choose from: ${own.join(", ")}.`;
  }
  return own.filter((toolset) => asked?.includes(toolset) ?? true);
}

/** A date means "through that day", in UTC. */
function expiryOf(expires: string, now: string): string {
  const instant = later(expires, expires.includes("T") ? 0 : DAY_MS);
  // Not as text: the day after 9999-12-31 starts with a plus sign.
  if (Date.parse(instant) <= Date.parse(now)) throw invalid`expires is in the past.`;
  return instant;
}

async function findStay(
  scope: Scope,
  bookingId: string,
  role: Role,
  properties: readonly string[] | undefined,
): Promise<BookingRef> {
  if (role !== "guest") throw invalid`Only a guest key can be tied to one booking.`;
  const at = (propertyId?: string): Promise<Page<Booking>> =>
    new Bookings(scope).list({ bookingId, propertyId }, { limit: 2 });
  const [stay, another] = (await Promise.all([...new Set(properties ?? [undefined])].map(at))).flatMap(
    ({ items }) => items,
  );
  if (stay === undefined) throw notFound`This group has no booking ${bookingId}.`;
  if (another) throw invalid`Several hotels have a booking ${bookingId}. Name one with --properties.`;
  return stay;
}

function summarise(key: HeldCredential): KeySummary {
  return {
    id: key.credentialId,
    email: key.email,
    role: key.role,
    label: key.label,
    properties: key.properties,
    toolsets: key.toolsets,
    read_only: key.readOnly,
    rate_limit: key.callsPerMinute,
    booking: key.stayBookingId,
    created_at: key.createdAt,
    expires_at: key.expiresAt,
    last_used_at: key.lastUsedAt,
    revoked_at: key.revokedAt,
  };
}
