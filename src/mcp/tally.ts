import { type Action, recordRefusal } from "../engine/pipeline/recorded.ts";
import type { Services } from "../engine/services.ts";
import { Refusal, type RefusalCode } from "../kernel/refusal.ts";
import { say } from "../kernel/sentence.ts";

interface Count {
  readonly action: Action;
  /** The first release stored none, and counted only rate-limited calls. */
  readonly code?: RefusalCode;
  readonly calls: number;
}

const PREFIX = "tally";

/** Counts refused calls into one record for each code, so that a flood cannot fill the audit log. */
export class Tally {
  readonly #storage: DurableObjectStorage;

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
  }

  /** The first call counted sets the alarm that will write the records. */
  async add({ record }: Action, code: RefusalCode, writeAt: number): Promise<void> {
    const isFirst = this.#counts().length === 0;
    const key = `${PREFIX} ${code}`;
    // No access version: the count is written even if the credential has been revoked by then.
    this.#storage.kv.put<Count>(key, { action: { record }, code, calls: this.#calls(key) + 1 });
    if (isFirst) await this.#storage.setAlarm(writeAt);
  }

  /** Writes the records, and says whether any calls are still unrecorded. */
  async write(services: Services): Promise<{ callsLeft: boolean }> {
    for (const [key, count] of this.#counts()) {
      const refusal = new Refusal(count.code ?? "rate_limited", say`The calls were refused.`);
      const facts = { count: count.calls, detail: "counted together" };
      const recorded = await recordRefusal(services, count.action, refusal, facts);
      if (recorded.kind !== "refusal" || recorded.receipt === null) break;
      // More calls may have been counted while the record was being written.
      const calls = this.#calls(key) - count.calls;
      if (calls > 0) this.#storage.kv.put<Count>(key, { ...count, calls });
      else this.#storage.kv.delete(key);
    }
    return { callsLeft: this.#counts().length > 0 };
  }

  #counts(): [key: string, count: Count][] {
    return [...this.#storage.kv.list<Count>({ prefix: PREFIX })];
  }

  #calls(key: string): number {
    return this.#storage.kv.get<Count>(key)?.calls ?? 0;
  }
}
