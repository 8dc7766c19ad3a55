import { MINUTE_MS, SECOND_MS } from "../kernel/dates.ts";

interface Level {
  readonly tokens: number;
  readonly at: number;
}

/** A block refills within the ten seconds for which an idle object is kept, so an ordinary eviction loses no token. */
const BLOCKS_PER_BUCKET = 6;

/**
 * A token bucket that holds a minute's worth of calls. The stored level is never above the true one, so an eviction
 * cannot refill it. Tokens are written off a block at a time, which spares most calls a write.
 */
export class TokenBucket {
  readonly #storage: Pick<SyncKvStorage, "get" | "put">;
  readonly #key: string;
  #level: Level | undefined;
  #stored: Level | undefined;

  constructor(storage: Pick<SyncKvStorage, "get" | "put">, key = "bucket") {
    this.#storage = storage;
    this.#key = key;
    this.#stored = storage.get<Level>(key);
    this.#level = this.#stored;
  }

  /** Takes a token and gives 0, or gives the seconds until there is one. */
  take(perMinute: number, now: number): number {
    const left = tokensIn(this.#level, perMinute, now) - 1;
    if (left < 0) return Math.ceil((-left * MINUTE_MS) / perMinute / SECOND_MS);

    this.#level = { tokens: left, at: now };
    if (tokensIn(this.#stored, perMinute, now) > left) {
      const inAdvance = Math.ceil(perMinute / BLOCKS_PER_BUCKET) - 1;
      this.#stored = { tokens: Math.max(0, left - inAdvance), at: now };
      this.#storage.put(this.#key, this.#stored);
    }
    return 0;
  }
}

function tokensIn(level: Level | undefined, perMinute: number, now: number): number {
  if (level === undefined) return perMinute;
  return Math.min(perMinute, level.tokens + (Math.max(0, now - level.at) * perMinute) / MINUTE_MS);
}
