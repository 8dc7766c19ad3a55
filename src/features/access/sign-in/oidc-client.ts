// The conversation with a group's OpenID Connect provider.

import * as oauth from "oauth4webapi";
import { discoverIssuer, type Reach, requestOptions } from "../../../connectors/oidc-discovery.ts";
import { keyedHash } from "../../../kernel/hashing.ts";
import { denied, unavailable } from "../../../kernel/refusal.ts";
import type { IdentityProvider } from "../store/sign-in-methods.ts";
import { promptFor } from "./account-choice.ts";
import { callbackPath, reachOf } from "./addresses.ts";
import type { Attempt, Challenge } from "./attempts.ts";

/** One browser's trip to the provider and back. */
interface Trip extends Reach {
  readonly provider: IdentityProvider;
  readonly redirectUri: string;
  readonly state: string;
  readonly nonce: string;
  readonly verifier: string;
}

export interface Email {
  readonly address: string;
  /** Whether the provider vouches for it. */
  readonly isVerified: boolean;
}

export interface ProviderIdentity {
  readonly issuer: string;
  readonly subject: string;
  /** It may take another request, so ask only when it matters. */
  email(): Promise<Email | null>;
}

export function tripTo(
  provider: IdentityProvider,
  { services, request, group }: Attempt,
  challenge: Challenge,
): Trip {
  const derived = (purpose: string): string => keyedHash(group.hashKey, `oidc ${purpose}`, challenge.value);
  return {
    ...reachOf(services.settings),
    provider,
    redirectUri: new URL(callbackPath(group.groupId), request.url).href,
    state: derived("state"),
    nonce: derived("nonce"),
    verifier: derived("verifier"),
  };
}

export async function authorizationUrl(trip: Trip): Promise<string> {
  const server = await discover(trip);
  const url = new URL(server.authorization_endpoint ?? "");
  const query = {
    response_type: "code",
    scope: "openid email",
    prompt: promptFor(server),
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
    async email(): Promise<Email | null> {
      // Okta, among others, leaves this claim out of the ID token.
      const mustAsk = claims.email_verified === undefined && server.userinfo_endpoint !== undefined;
      const { email, email_verified } = mustAsk ? await checking(trip, userInfo) : claims;
      const address = email ?? claims.email;
      if (typeof address !== "string") return null;
      return { address, isVerified: email_verified === true && address === email };
    },
  };
}

async function discover(trip: Trip): Promise<oauth.AuthorizationServer> {
  try {
    return await discoverIssuer(trip.provider.issuer, trip);
  } catch (error) {
    logFailure(trip, error);
    throw unavailable`Your company's sign-in cannot be reached, or is set up wrongly. Try again, then tell your admin.`;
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
    if (isClientRefused(error)) {
      throw denied`Your company's sign-in refused this server's client id or client secret. An admin must enter them again.`;
    }
    throw denied`The answer from your company's sign-in could not be verified. Start again; if it keeps happening, tell your admin.`;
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

function isClientRefused(error: unknown): boolean {
  if (error instanceof oauth.ResponseBodyError) return error.error === "invalid_client";
  return (
    error instanceof oauth.WWWAuthenticateChallengeError &&
    error.cause.some(({ scheme }) => scheme === "basic")
  );
}

/** Not the error's cause, which can hold tokens and claims. */
function logFailure({ provider }: Trip, error: unknown): void {
  const reason = error instanceof oauth.ResponseBodyError ? error.error : String(error);
  console.warn({ event: "oidc_failed", group: provider.groupId, reason });
}
