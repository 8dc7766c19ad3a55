// The OAuth 2.1 authorization server. The library keeps the tokens; what they may do is a row in `credentials`.
import {
  type AuthRequest,
  OAuthAuthorizationServer,
  OAuthError,
  type OAuthHelpers,
} from "@cloudflare/workers-oauth-provider";
import { LRUCache } from "lru-cache";
import type { Services } from "../../../engine/services.ts";
import { isLoopback } from "../../../kernel/addresses.ts";
import { DAY_MS, SECOND_MS } from "../../../kernel/dates.ts";
import { callerOf } from "../callers.ts";
import { CONNECTION_DAYS } from "../operations/consent.ts";
import { standingOfCredential } from "../store/directory.ts";
import { throttleStranger } from "../strangers.ts";
import { expiringIn, kvWith, waitingOutWriteLimit } from "./kv.ts";
import { type KeepFirst, refreshOnce, refreshTokenIn } from "./refresh.ts";
import { type ConnectionRef, endingConnections } from "./revocation.ts";

interface Bindings {
  readonly OAUTH_KV: KVNamespace;
}

/** A local server answers to any loopback name and forwarded port. */
const MAX_ORIGINS = 16;
const UNUSED_CLIENT_SECONDS = DAY_MS / SECOND_MS;

export class OAuth {
  readonly #services: Services;
  readonly #kv: KVNamespace;
  readonly #keepFirst: KeepFirst;
  readonly #servers = new LRUCache<string, OAuthAuthorizationServer<Bindings>>({ max: MAX_ORIGINS });

  constructor(services: Services, kv: KVNamespace, keepFirst: KeepFirst) {
    this.#services = services;
    this.#kv = kv;
    this.#keepFirst = keepFirst;
  }

  /** The request has passed the host check. */
  issuerFor(request: Request): string {
    const url = new URL(request.url);
    return isLoopback(url) ? url.origin : new URL(this.#services.settings.BASE_URL).origin;
  }

  resourceFor(request: Request): string {
    return `${this.issuerFor(request)}/mcp`;
  }

  /** The setting changes only what is offered here, so that clients which connected by a document stay connected. */
  describe(request: Request, context: ExecutionContext): Promise<Response> {
    const withDocuments = this.#services.settings.OFFER_CLIENT_METADATA === "on";
    return this.#serverFor(request, withDocuments).fetch(request, { OAUTH_KV: this.#kv }, context);
  }

  /** Anyone may register or open the consent page, and each is a write. Gives 0, or the seconds to wait. */
  throttle(request: Request, door: "register" | "authorize"): Promise<number> {
    return throttleStranger(this.#services, request, door, this.#services.settings.RATE_LIMIT_OAUTH);
  }

  /** The client soon expires, unless `keepClient` follows. */
  register(request: Request, context: ExecutionContext): Promise<Response> {
    const OAUTH_KV = expiringIn(UNUSED_CLIENT_SECONDS, this.#kv);
    return this.#serverFor(request).fetch(request, { OAUTH_KV }, context);
  }

  /** Gives a registered client its full term, which the library renews for as long as it fetches tokens. */
  async keepClient(request: Request, clientId: string): Promise<void> {
    // Its id is the address of its metadata document, and nothing is stored.
    if (URL.canParse(clientId)) return;
    const helpers = this.#serverFor(request).getOAuthApi({ OAUTH_KV: waitingOutWriteLimit(this.#kv) });
    await helpers.updateClient(clientId, {});
  }

  /** Tokens and revocation. */
  async serve(request: Request, context: ExecutionContext): Promise<Response> {
    const kv = endingConnections(waitingOutWriteLimit(this.#kv), this.#services);
    const answer = (OAUTH_KV: KVNamespace): Promise<Response> =>
      this.#serverFor(request).fetch(request, { OAUTH_KV }, context);
    const token = await refreshTokenIn(request);
    return token === null ? answer(kv) : refreshOnce(token, { kv, keepFirst: this.#keepFirst }, answer);
  }

  helpersFor(request: Request): OAuthHelpers {
    return this.#serverFor(request).getOAuthApi({ OAUTH_KV: this.#kv });
  }

  /**
   * What a consent page was shown for, if this browser opened it. The library would use the handle up, and so refuse
   * the second half of a double tap. It is left to expire instead.
   */
  async askedOn(request: Request, handle: string): Promise<AuthRequest> {
    const keeping = kvWith(this.#kv, { delete: async () => {} });
    const helpers = this.#serverFor(request).getOAuthApi({ OAUTH_KV: keeping });
    return (await helpers.approveConsent(request, handle)).request;
  }

  /** null unless the token was issued for this origin's `/mcp` and has not expired. */
  async read(request: Request, token: string): Promise<(ConnectionRef & { expiresAt: string }) | null> {
    // KV throws on a key over 512 bytes, and the library builds one from the token.
    if (!/^[\w.-]{1,100}:[\w-]{1,64}:[\w-]{1,128}$/.test(token)) return null;
    const valid = await this.#serverFor(request).validateToken<ConnectionRef>(
      this.resourceFor(request),
      token,
      { OAUTH_KV: this.#kv },
    );
    return valid && { ...valid.props, expiresAt: new Date(valid.expiresAt * SECOND_MS).toISOString() };
  }

  #serverFor(request: Request, withDocuments = true): OAuthAuthorizationServer<Bindings> {
    const issuer = this.issuerFor(request);
    const name = `${issuer} ${withDocuments}`;
    const known = this.#servers.get(name);
    if (known) return known;
    const server = new OAuthAuthorizationServer<Bindings>({
      issuer,
      resources: [this.resourceFor(request)],
      clientRegistrationEndpoint: `${issuer}/oauth/register`,
      clientIdMetadataDocumentEnabled: withDocuments,
      allowPrivateUseRedirectUris: true,
      refreshTokenTTL: (CONNECTION_DAYS * DAY_MS) / SECOND_MS,
      tokenExchangeCallback: ({ props }) => this.#requireLive(props),
    });
    this.#servers.set(name, server);
    return server;
  }

  /** Told `invalid_grant`, a client asks its person to sign in again instead of refreshing for ever. */
  async #requireLive({ groupId, connectionId }: ConnectionRef): Promise<undefined> {
    const { directory, settings } = this.#services;
    if (callerOf(await standingOfCredential(directory, groupId, connectionId), settings) !== null) return;
    throw new OAuthError("invalid_grant", { description: "This connection has ended. Sign in again." });
  }
}
