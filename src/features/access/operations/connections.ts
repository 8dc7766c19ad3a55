// A connection is a key or an OAuth sign-in by which an assistant acts for a person.

import {
  type Administration,
  type OperationContext,
  perform,
  performAs,
} from "../../../engine/pipeline/operation.ts";
import type { Work } from "../../../engine/pipeline/recorded.ts";
import type { Services } from "../../../engine/services.ts";
import type { Caller } from "../../../kernel/caller.ts";
import { hasExpired } from "../../../kernel/dates.ts";
import { notFound } from "../../../kernel/refusal.ts";
import type { CredentialRole } from "../../../kernel/roles.ts";
import { Credentials, type HeldCredential } from "../store/credentials.ts";

export interface ConnectionSummary {
  readonly id: string;
  readonly kind: "key" | "oauth";
  /** null for a guest who came by a link. */
  readonly email: string | null;
  readonly role: CredentialRole;
  /** For OAuth, the name that the client gave itself and where it is. */
  readonly label: string | null;
  readonly toolsets: readonly string[];
  readonly read_only: boolean;
  readonly booking: string | null;
  readonly created_at: string;
  readonly expires_at: string | null;
  readonly last_used_at: string | null;
}

/** The live ones, in any of the person's roles. */
export function listOwnConnections(services: Services, caller: Caller): Promise<ConnectionSummary[]> {
  return performAs(services, caller, "connection.list", {}, async ({ database }) => ({
    result: (await new Credentials(database).ofPerson(caller.personId)).filter(isLive).map(summarise),
  }));
}

export function disconnect(services: Services, caller: Caller, id: string): Promise<ConnectionSummary> {
  return performAs(services, caller, "connection.end", { id }, async (context) => {
    const found = await new Credentials(context.database).find(id);
    return planEnd(found?.personId === caller.personId ? found : undefined, context);
  });
}

/** Everyone's live OAuth connections. `listKeys` has the keys. */
export function listConnections(admin: Administration): Promise<ConnectionSummary[]> {
  return perform(admin, "connection.list", {}, async ({ database }) => ({
    result: (await new Credentials(database).ofKind("oauth")).filter(isLive).map(summarise),
  }));
}

export function endConnection(admin: Administration, id: string): Promise<ConnectionSummary> {
  return perform(admin, "connection.end", { id }, async (context) =>
    planEnd(await new Credentials(context.database).find(id), context),
  );
}

function planEnd(
  connection: HeldCredential | undefined,
  { database, now, note }: OperationContext,
): Work<ConnectionSummary> {
  if (connection === undefined) throw notFound`There is no such connection.`;
  note({ target: connection.credentialId });
  const result = summarise(connection);
  if (connection.revokedAt !== null) return { result };
  return { result, changes: new Credentials(database).revoke(result.id, now), changesAccess: true };
}

export function isLive(connection: HeldCredential): boolean {
  return connection.revokedAt === null && !hasExpired(connection);
}

function summarise(connection: HeldCredential): ConnectionSummary {
  return {
    id: connection.credentialId,
    kind: connection.kind,
    email: connection.email,
    role: connection.role,
    label: connection.label,
    toolsets: connection.toolsets,
    read_only: connection.readOnly,
    booking: connection.stayBookingId,
    created_at: connection.createdAt,
    expires_at: connection.expiresAt,
    last_used_at: connection.lastUsedAt,
  };
}
