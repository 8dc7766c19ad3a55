import { type GroupDatabase, readAlone, type SmallRead } from "../store/database.ts";
import { readBatch } from "./store.ts";

interface Waiting {
  readonly read: SmallRead;
  settle(rows: unknown[] | Promise<unknown[]>): void;
}

/** The reads of one batch. */
export interface Aboard {
  readonly reads: readonly SmallRead[];
  /** Without rows the batch failed. Each read is then sent alone, so that only one at fault fails. */
  settle(rows: readonly unknown[][] | undefined): void;
}

export const NO_READS: Aboard = { reads: [], settle() {} };

const MAX_BATCH_READS = 100;

/** Reads that wait for the ledger's next trip to D1. */
export class SmallReads {
  readonly #database: GroupDatabase;
  readonly #waiting: Waiting[] = [];

  constructor(database: GroupDatabase) {
    this.#database = database;
  }

  get areWaiting(): boolean {
    return this.#waiting.length > 0;
  }

  /** Past one batch's worth, a read goes alone, so that a flood of them builds no queue here. */
  add(read: SmallRead): Promise<unknown[]> {
    if (this.#waiting.length >= MAX_BATCH_READS) return readAlone(this.#database.d1, read);
    return new Promise((settle) => this.#waiting.push({ read, settle }));
  }

  take(): Aboard {
    const taken = this.#waiting.splice(0);
    return {
      reads: taken.map(({ read }) => read),
      settle: (rows) => {
        for (const [index, { read, settle }] of taken.entries())
          settle(rows?.[index] ?? readAlone(this.#database.d1, read));
      },
    };
  }

  /** For when there is nothing to commit. */
  async send(): Promise<void> {
    const { reads, settle } = this.take();
    settle(await readBatch(this.#database, reads));
  }
}
