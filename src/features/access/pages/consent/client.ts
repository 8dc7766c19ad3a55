import {
  AuthorizationError,
  type AuthRequest,
  authorizationErrorRedirect,
  CimdFetchError,
  type OAuthHelpers,
} from "@cloudflare/workers-oauth-provider";
import { invalid } from "../../../../kernel/refusal.ts";

/** The app that asks for access. Only `domain` is proven; the rest is its own word. */
export interface AskingClient {
  readonly name: string;
  readonly domain: string | undefined;
  /** Where the access is sent. */
  readonly destination: string;
  /** Any program on the person's device could be listening there. */
  readonly isLocal: boolean;
}

const MAX_NAME_CHARACTERS = 80;

export async function describeClient(helpers: OAuthHelpers, asked: AuthRequest): Promise<AskingClient> {
  const { clientName, clientDomain, redirectHost, redirectIsLoopback } = await helpers.describeConsent(asked);
  const { protocol } = new URL(asked.redirectUri);
  const isWeb = protocol === "https:" || protocol === "http:";
  // Control and direction marks could make the words around the name read differently.
  const name = clientName.replace(/\p{C}/gu, "").trim().slice(0, MAX_NAME_CHARACTERS).toWellFormed();
  return {
    name: name || "An unnamed app",
    domain: clientDomain,
    // Without its scheme, app://claude.ai would pass for claude.ai.
    destination: isWeb ? redirectHost : `${protocol}//${redirectHost}`,
    isLocal: redirectIsLoopback || !isWeb,
  };
}

/** The request in the page's address, or where to send the browser to tell the client what was wrong. */
export async function readAuthRequest(helpers: OAuthHelpers, url: string): Promise<AuthRequest | string> {
  try {
    const asked = await helpers.parseAuthRequest(new Request(url));
    // The library lets a client with a secret leave PKCE out.
    if (asked.codeChallenge) return asked;
    return authorizationErrorRedirect(asked, "invalid_request", "PKCE with S256 is required.");
  } catch (error) {
    if (error instanceof AuthorizationError && error.redirectTo) return error.redirectTo;
    throw error;
  }
}

/** Turns the library's expected errors into refusals, which a page can show. */
export function explain(error: Error): Error {
  if (error instanceof CimdFetchError) {
    // The library has logged the whole cause. A stranger chooses the address, so the page gives only a status.
    const status = /HTTP (\d{3})$/.exec(error.detail)?.[1];
    const cause = status ? `, which answered with status ${status}` : "";
    return invalid`The app's details could not be fetched from its publisher${cause}. If this lasts, ask the operator to set OFFER_CLIENT_METADATA to off, and then add the server to the app again.`;
  }
  if (!(error instanceof AuthorizationError)) return error;
  return invalid`${error.description.replace(/\.$/, "")}. Start again from your assistant.`;
}
