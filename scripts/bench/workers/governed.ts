// The project's Worker, with the costs put back that a benchmark would otherwise be spared.
import { Ledger, Session as RealSession } from "../../../src/index.ts";
import { MINUTE_MS } from "../../../src/kernel/dates.ts";
import { readSettings } from "../../../src/kernel/settings.ts";
import { TokenBucket } from "../../../src/mcp/bucket.ts";
import { delayEach } from "./delay.ts";

export { Conversation, default, Ledger } from "../../../src/index.ts";

const DEFAULT_LIMIT = readSettings({}).RATE_LIMIT_FRONT_DESK;

/**
 * A key with a limit high enough to measure seldom writes its bucket. So each call also takes a token from a
 * default key's bucket, on a clock at which that key calls as fast as it may. That is one write in ten calls. A key
 * that pauses for ten seconds writes on each, which is not measured.
 */
export class Session extends RealSession {
  readonly #defaultBucket = new TokenBucket(this.ctx.storage.kv, "default bucket");
  #clock = Date.now();

  override call(callJson: string): Promise<string> {
    this.#clock += MINUTE_MS / DEFAULT_LIMIT;
    this.#defaultBucket.take(DEFAULT_LIMIT, this.#clock);
    return super.call(callJson);
  }
}

delayEach(Session.prototype, ["call"]);
delayEach(Ledger.prototype, ["call", "commit"]);
