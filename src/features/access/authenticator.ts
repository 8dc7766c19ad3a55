import { LRUCache } from "lru-cache";
import type { Services } from "../../engine/services.ts";
import type { Caller } from "../../kernel/caller.ts";
import { hasExpired } from "../../kernel/dates.ts";
import { sha256 } from "../../kernel/hashing.ts";
import { callerOf, visitorOf } from "./callers.ts";
import type { OAuth } from "./oauth/server.ts";
import { standingBySecret, standingOfCredential } from "./store/directory.ts";
import { networkOf } from "./strangers.ts";

/**
 * `cached` may be used only for a call that the ledger will record: the ledger refuses a caller read
 * before the group's last change of access, so the cache needs no clock and delays no revocation.
 */
export type Freshness = "cached" | "fresh";

const MAX_CACHED = 10_000;

/** Turns what a request carries into a Caller, or into null. */
export class Authenticator {
  readonly #services: Services;
  readonly #oauth: OAuth;
  readonly #cache = new LRUCache<string, Caller>({ max: MAX_CACHED });

  constructor(services: Services, oauth: OAuth) {
    this.#oauth = oauth;
    this.#services = services;
  }

  byKey(key: string, freshness: Freshness): Promise<Caller | null> {
    const { directory, settings } = this.#services;
    const secretHash = sha256(key);
    return this.#resolve(`key ${secretHash}`, freshness, async () => {
      const standing = await standingBySecret(directory, secretHash);
      return standing?.credential.kind === "key" ? callerOf(standing, settings) : null;
    });
  }

  /** An API key or an OAuth access token. */
  byBearer(request: Request, token: string, freshness: Freshness): Promise<Caller | null> {
    if (token.startsWith("hmcp_") && !token.includes(":")) return this.byKey(token, freshness);
    const { directory, settings } = this.#services;
    return this.#resolve(`token ${this.#oauth.issuerFor(request)} ${sha256(token)}`, freshness, async () => {
      const held = await this.#oauth.read(request, token);
      const standing = held && (await standingOfCredential(directory, held.groupId, held.connectionId));
      if (!held || standing?.credential.kind !== "oauth") return null;
      // The caller ends with the token, so that the cache cannot outlast it.
      const own = standing.credential.expiresAt;
      const expiresAt = own !== null && own < held.expiresAt ? own : held.expiresAt;
      return callerOf({ ...standing, credential: { ...standing.credential, expiresAt } }, settings);
    });
  }

  asVisitor(groupId: string, address: string, freshness: Freshness): Promise<Caller | null> {
    const network = networkOf(address);
    return this.#resolve(`visitor ${groupId} ${network}`, freshness, async () => {
      const group = await this.#services.directory.group(groupId);
      return group?.publicEnabled ? visitorOf(group, network, this.#services) : null;
    });
  }

  async #resolve(
    name: string,
    freshness: Freshness,
    read: () => Promise<Caller | null>,
  ): Promise<Caller | null> {
    const cached = freshness === "cached" ? this.#cache.get(name) : undefined;
    if (cached && !hasExpired(cached)) return cached;
    const caller = await read();
    if (caller) this.#cache.set(name, caller);
    else this.#cache.delete(name);
    return caller;
  }
}

export function bearerToken(request: Request): string | null {
  return /^Bearer +(\S+)$/i.exec(request.headers.get("Authorization") ?? "")?.[1] ?? null;
}
