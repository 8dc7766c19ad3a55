import { type GroupDatabase, readAlone, type SmallRead, type StoredRow } from "../store/database.ts";
import { readBatch } from "./store.ts";

interface Waiting {
  readonly read: SmallRead;
  settle(rows: StoredRow[] | Promise<StoredRow[]>): void;
}

type Alike = [Waiting, ...Waiting[]];

/** The reads of one batch. */
interface Aboard {
  readonly reads: readonly SmallRead[];
  /** Without rows the batch failed. Each read is then sent alone, so that only one at fault fails. */
  settle(rows: readonly StoredRow[][] | undefined): void;
}

const MAX_BATCH_READS = 100;

/** Reads that wait for the ledger's next trip to D1. */
export class SmallReads {
  readonly #database: GroupDatabase;
  readonly #waiting: Waiting[] = [];

  constructor(database: GroupDatabase) {
    this.#database = database;
  }

  get waiting(): number {
    return this.#waiting.length;
  }

  /** Past one batch's worth, a read goes alone, so that a flood of them builds no queue here. */
  add(read: SmallRead): Promise<StoredRow[]> {
    if (this.#waiting.length >= MAX_BATCH_READS) return readAlone(this.#database.d1, read);
    return new Promise((settle) => this.#waiting.push({ read, settle }));
  }

  /** Reads of the same query become one statement, because D1 takes longer to compile one than to seek a row. */
  take(): Aboard {
    const alike = [...Map.groupBy(this.#waiting.splice(0), ({ read }) => read.query).values()] as Alike[];
    return {
      reads: alike.map((all) => ({ ...all[0].read, keys: all.flatMap(({ read }) => read.keys) })),
      settle: (rows) => {
        for (const [index, all] of alike.entries()) {
          for (const { read, settle } of all)
            settle(rows?.[index]?.filter(isRowOf(read)) ?? readAlone(this.#database.d1, read));
        }
      },
    };
  }

  /** For when there is nothing to commit. */
  async send(): Promise<void> {
    const { reads, settle } = this.take();
    settle(await readBatch(this.#database, reads));
  }

  sendEachAlone(): void {
    this.take().settle(undefined);
  }
}

function isRowOf({ keyName, keys }: SmallRead): (row: StoredRow) => boolean {
  return (row) => keys.some((key) => key === row[keyName]);
}
