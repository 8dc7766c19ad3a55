import { MINUTE_MS, SECOND_MS } from "../kernel/dates.ts";

interface Level {
  readonly tokens: number;
  readonly at: number;
}

/**
 * A token bucket that holds a minute's worth of calls. The stored level is never above the true one,
 * so an eviction cannot refill it. Tokens are written off a hundredth of the bucket at a time, which
 * spares a busy credential a write per call.
 */
export class TokenBucket {
  readonly #storage: SyncKvStorage;
  readonly #key: string;
  #level: Level | undefined;
  #writtenOff = 0;

  constructor(storage: SyncKvStorage, key = "bucket") {
    this.#key = key;
    this.#storage = storage;
    this.#level = storage.get<Level>(key);
  }

  /** Takes a token and gives 0, or gives the seconds until there is one. */
  take(perMinute: number, now: number): number {
    const { tokens, at } = this.#level ?? { tokens: perMinute, at: now };
    const available = Math.min(perMinute, tokens + (Math.max(0, now - at) * perMinute) / MINUTE_MS);
    if (available < 1) return Math.ceil(((1 - available) * MINUTE_MS) / perMinute / SECOND_MS);

    this.#level = { tokens: available - 1, at: now };
    if (this.#writtenOff === 0) {
      this.#writtenOff = Math.min(Math.ceil(perMinute / 100), Math.floor(available));
      this.#storage.put<Level>(this.#key, { tokens: available - this.#writtenOff, at: now });
    }
    this.#writtenOff -= 1;
    return 0;
  }
}
