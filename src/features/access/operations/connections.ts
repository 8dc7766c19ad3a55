// A connection is a key or an OAuth sign-in by which an assistant acts for a person.

import { z } from "zod";
import { ADMINS, defineOperation, type OperationContext } from "../../../engine/pipeline/operation.ts";
import type { Work } from "../../../engine/pipeline/recorded.ts";
import { hasExpired } from "../../../kernel/dates.ts";
import { notFound } from "../../../kernel/refusal.ts";
import { type CredentialRole, STAFF_ROLES } from "../../../kernel/roles.ts";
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
export const listOwnConnections = defineOperation({
  name: "connection.list",
  who: STAFF_ROLES,
  input: {},
  async run(_, { database, caller }) {
    return {
      result: (await new Credentials(database).ofPerson(caller.personId ?? ""))
        .filter(isInForce)
        .map(summarise),
    };
  },
});

export const disconnect = defineOperation({
  name: "connection.end",
  who: STAFF_ROLES,
  input: { id: z.string() },
  async run({ id }, context) {
    const found = await new Credentials(context.database).find(id);
    return planEnd(found?.personId === context.caller.personId ? found : undefined, context);
  },
});

/** Everyone's live OAuth connections. `listKeys` has the keys. */
export const listConnections = defineOperation({
  name: "connection.list",
  who: ADMINS,
  input: {},
  async run(_, { database }) {
    return {
      result: (await new Credentials(database).ofKind("oauth")).filter(isInForce).map(summarise),
    };
  },
});

export const endConnection = defineOperation({
  name: "connection.end",
  who: ADMINS,
  input: { id: z.string() },
  async run({ id }, context) {
    return planEnd(await new Credentials(context.database).find(id), context);
  },
});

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

export function isInForce(connection: HeldCredential): boolean {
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
