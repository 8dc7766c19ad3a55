import { SECOND_MS } from "../../kernel/dates.ts";

const SOON_MS = 5 * SECOND_MS;

/** An object has one alarm, and several things wait for it. Each may only bring it forward, and asks again when it has rung. */
export class Alarm {
  readonly #storage: DurableObjectStorage;

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
  }

  async ringBy(time: number): Promise<void> {
    const set = await this.#storage.getAlarm();
    if (set === null || time < set) await this.#storage.setAlarm(time);
  }

  ringSoon(): Promise<void> {
    return this.ringBy(Date.now() + SOON_MS);
  }
}
