import { type Action, recordRefusal } from "../engine/pipeline/recorded.ts";
import type { Services } from "../engine/services.ts";
import { rateLimited } from "../kernel/refusal.ts";

interface Count {
  readonly action: Action;
  readonly calls: number;
}

const KEY = "tally";

/** Counts refused calls into one record, so that a flood cannot fill the audit log. */
export class Tally {
  readonly #storage: DurableObjectStorage;

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
  }

  /** The first call counted sets the alarm that will write the record. */
  async add({ record }: Action, writeAt: number): Promise<void> {
    const calls = this.#calls() + 1;
    // No access version: the count is written even if the credential has been revoked by then.
    this.#storage.kv.put<Count>(KEY, { action: { record }, calls });
    if (calls === 1) await this.#storage.setAlarm(writeAt);
  }

  /** Writes the record, and says whether any calls are still unrecorded. */
  async write(services: Services): Promise<{ callsLeft: boolean }> {
    const count = this.#storage.kv.get<Count>(KEY);
    if (count === undefined) return { callsLeft: false };
    const facts = { count: count.calls, detail: "counted together" };
    const recorded = await recordRefusal(services, count.action, rateLimited`Too many calls.`, facts);
    const written = recorded.kind === "refusal" && recorded.receipt !== null ? count.calls : 0;
    // More calls may have been counted while the record was being written.
    const calls = this.#calls() - written;
    if (calls > 0) this.#storage.kv.put<Count>(KEY, { action: count.action, calls });
    else this.#storage.kv.delete(KEY);
    return { callsLeft: calls > 0 };
  }

  #calls(): number {
    return this.#storage.kv.get<Count>(KEY)?.calls ?? 0;
  }
}
