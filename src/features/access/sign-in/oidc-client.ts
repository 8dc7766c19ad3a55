// The conversation with a group's OpenID Connect provider.

import * as oauth from "oauth4webapi";
import { SECOND_MS } from "../../../kernel/dates.ts";
import { denied, unavailable } from "../../../kernel/refusal.ts";
import type { Settings } from "../../../kernel/settings.ts";
import type { IdentityProvider } from "../store/sign-in-methods.ts";
import { isSafeProviderUrl } from "./addresses.ts";

/** One browser's trip to the provider and back. */
export interface Trip {
  readonly provider: IdentityProvider;
  readonly settings: Settings;
  readonly redirectUri: string;
  readonly state: string;
  readonly nonce: string;
  readonly verifier: string;
}

export interface ProviderIdentity {
  readonly issuer: string;
  readonly subject: string;
  /** null unless the provider vouches for it. It may take another request, so ask only when it matters. */
  verifiedEmail(): Promise<string | null>;
}

const TIMEOUT_MS = 10 * SECOND_MS;

export async function authorizationUrl(trip: Trip): Promise<string> {
  const url = new URL((await discover(trip)).authorization_endpoint ?? "");
  const query = {
    response_type: "code",
    scope: "openid email",
    client_id: trip.provider.clientId,
    redirect_uri: trip.redirectUri,
    state: trip.state,
    nonce: trip.nonce,
    code_challenge: await oauth.calculatePKCECodeChallenge(trip.verifier),
    code_challenge_method: "S256",
  };
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  return url.href;
}

/** The ID token comes straight from the provider over TLS, which stands in for its signature (OIDC Core 3.1.3.7). */
export async function identityFrom(trip: Trip, callback: URL): Promise<ProviderIdentity> {
  const server = await discover(trip);
  const client = { client_id: trip.provider.clientId };
  const tokens = await checking(trip, async () => {
    const response = await oauth.authorizationCodeGrantRequest(
      server,
      client,
      clientAuthentication(server, trip.provider),
      oauth.validateAuthResponse(server, client, callback, trip.state),
      trip.redirectUri,
      trip.verifier,
      requestOptions(trip),
    );
    return oauth.processAuthorizationCodeResponse(server, client, response, { expectedNonce: trip.nonce });
  });
  const claims = oauth.getValidatedIdTokenClaims(tokens);
  if (claims === undefined) throw denied`Your company's sign-in did not say who you are.`;

  const userInfo = async (): Promise<oauth.UserInfoResponse> => {
    const response = await oauth.userInfoRequest(server, client, tokens.access_token, requestOptions(trip));
    return oauth.processUserInfoResponse(server, client, claims.sub, response);
  };
  return {
    issuer: claims.iss,
    subject: claims.sub,
    async verifiedEmail(): Promise<string | null> {
      // Okta, among others, leaves this claim out of the ID token.
      const mustAsk = claims.email_verified === undefined && server.userinfo_endpoint !== undefined;
      const { email, email_verified } = mustAsk ? await checking(trip, userInfo) : claims;
      return email_verified === true && typeof email === "string" ? email : null;
    },
  };
}

async function discover(trip: Trip): Promise<oauth.AuthorizationServer> {
  const requireSafe = (address = ""): void => {
    if (!isSafeProviderUrl(address, trip.settings)) throw new Error(`"${address}" is not an https address`);
  };
  try {
    requireSafe(trip.provider.issuer);
    const issuer = new URL(trip.provider.issuer);
    const response = await oauth.discoveryRequest(issuer, requestOptions(trip));
    const server = await oauth.processDiscoveryResponse(issuer, response);
    requireSafe(server.authorization_endpoint);
    requireSafe(server.token_endpoint);
    if (server.userinfo_endpoint !== undefined) requireSafe(server.userinfo_endpoint);
    return server;
  } catch (error) {
    logFailure(trip, error);
    throw unavailable`Your company's sign-in cannot be reached, or is set up wrongly. Try again, then tell the operator.`;
  }
}

async function checking<Result>(trip: Trip, exchange: () => Promise<Result>): Promise<Result> {
  try {
    return await exchange();
  } catch (error) {
    logFailure(trip, error);
    if (error instanceof oauth.AuthorizationResponseError) {
      throw denied`Your company's sign-in was cancelled or refused.`;
    }
    throw denied`The answer from your company's sign-in could not be verified. Start again; if it keeps happening, tell the operator.`;
  }
}

/** In the body where offered: providers disagree on how a Basic header is escaped. */
function clientAuthentication(
  server: oauth.AuthorizationServer,
  { clientSecret }: IdentityProvider,
): oauth.ClientAuth {
  const takesPost = server.token_endpoint_auth_methods_supported?.includes("client_secret_post");
  return takesPost ? oauth.ClientSecretPost(clientSecret) : oauth.ClientSecretBasic(clientSecret);
}

function requestOptions({ settings }: Trip): { signal: AbortSignal; [oauth.allowInsecureRequests]: boolean } {
  return {
    signal: AbortSignal.timeout(TIMEOUT_MS),
    [oauth.allowInsecureRequests]: settings.DEPLOYMENT === "local",
  };
}

/** Not the error's cause, which can hold tokens and claims. */
function logFailure({ provider }: Trip, error: unknown): void {
  const reason = error instanceof oauth.ResponseBodyError ? error.error : String(error);
  console.warn({ event: "oidc_failed", group: provider.groupId, reason });
}
