// Reads an OpenID Connect issuer's description of itself, for the Worker and the command line alike.
import * as oauth from "oauth4webapi";
import { SECOND_MS } from "../kernel/dates.ts";
import { invalid } from "../kernel/refusal.ts";

/** `allowsLocal` lets a provider on this machine use http. */
export interface Reach {
  readonly allowsLocal: boolean;
}

const TIMEOUT_MS = 10 * SECOND_MS;
const WELL_KNOWN = "/.well-known/openid-configuration";
const THIS_MACHINE = ["localhost", "127.0.0.1", "[::1]"];
const MAX_QUOTED_CHARACTERS = 200;

function isSafeProviderUrl(address: string, { allowsLocal }: Reach): boolean {
  const url = URL.parse(address);
  if (url?.protocol !== "http:") return url?.protocol === "https:";
  return allowsLocal && THIS_MACHINE.includes(url.hostname);
}

export function requireSafeIssuer(issuer: string, reach: Reach): void {
  if (!isSafeProviderUrl(issuer, reach) || /[?#@]/.test(issuer)) {
    throw invalid`The issuer must be an https address with no query or user name, such as https://accounts.google.com.`;
  }
}

export function requestOptions({ allowsLocal }: Reach): {
  signal: AbortSignal;
  [oauth.allowInsecureRequests]: boolean;
} {
  return { signal: AbortSignal.timeout(TIMEOUT_MS), [oauth.allowInsecureRequests]: allowsLocal };
}

/** Refuses with the cause, in words for whoever typed the issuer. */
export async function discoverIssuer(issuer: string, reach: Reach): Promise<oauth.AuthorizationServer> {
  requireSafeIssuer(issuer, reach);
  if (issuer.endsWith(WELL_KNOWN)) throw invalid`Give the issuer without ${WELL_KNOWN} at its end.`;
  const response = await oauth.discoveryRequest(new URL(issuer), requestOptions(reach)).catch(() => {
    throw invalid`The issuer could not be reached, or did not answer within ${TIMEOUT_MS / SECOND_MS} seconds. Check its spelling.`;
  });
  const server = await describedIn(response, new URL(issuer));
  const { authorization_endpoint: signIn = "", token_endpoint: token = "", userinfo_endpoint: user } = server;
  if (![signIn, token, user ?? token].every((address) => isSafeProviderUrl(address, reach))) {
    throw invalid`The issuer does not name https addresses for signing in, so it cannot be used.`;
  }
  return server;
}

async function describedIn(response: Response, issuer: URL): Promise<oauth.AuthorizationServer> {
  const noProvider = invalid`No OpenID Connect provider is at that issuer: its ${WELL_KNOWN} answered ${response.status} without a description of one. Copy the issuer from your provider's settings.`;
  return oauth.processDiscoveryResponse(issuer, response).catch((error) => {
    const named: unknown = error.code === oauth.JSON_ATTRIBUTE_COMPARISON && error.cause?.body?.issuer;
    if (typeof named !== "string") throw noProvider;
    throw invalid`The provider calls its issuer ${named.slice(0, MAX_QUOTED_CHARACTERS)}. The issuer must be exactly that, with your own tenant's id if it asks for one.`;
  });
}
