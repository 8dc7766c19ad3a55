// The addresses of signing in, which the operations hand out and the pages answer.
import type { Reach } from "../../../connectors/oidc-discovery.ts";
import type { Settings } from "../../../kernel/settings.ts";

/** The group comes first, so that the secret is looked up within it. */
export function invitationToken(groupId: string, secret: string): string {
  return `${groupId}.${secret}`;
}

export function readInvitationToken(token: string): { groupId: string; secret: string } {
  const [groupId = "", ...rest] = token.split(".");
  return { groupId, secret: rest.join(".") };
}

/** Each group has its own, so that one group's provider cannot pass its answer off as another's. */
export function callbackPath(groupId: string): string {
  return `/sign-in/${groupId}/oidc/callback`;
}

/** Passkeys need a host name, so an address of this machine is written as localhost. */
export function withHostName(address: string): string {
  const url = new URL(address);
  if (url.hostname === "127.0.0.1" || url.hostname === "[::1]") url.hostname = "localhost";
  return url.href;
}

/** Where this server may reach a provider. */
export function reachOf({ DEPLOYMENT }: Settings): Reach {
  return { allowsLocal: DEPLOYMENT === "local" };
}
