import { MINUTE_MS } from "../../kernel/dates.ts";
import { type AuditRecord, chainRecord, type Receipt, type RecordDraft } from "../audit/record.ts";
import {
  type Change,
  type GroupDatabase,
  loggable,
  readAlone,
  type SmallRead,
  type StoredRow,
} from "../store/database.ts";
import { SmallReads } from "./small-reads.ts";
import {
  type Batch,
  type BatchResult,
  isInChain,
  type LedgerState,
  readLedgerState,
  setAccessVersion,
  writeBatch,
} from "./store.ts";

/** One audit record, with the changes that stand or fall with it. */
export interface Entry {
  readonly record: RecordDraft;
  readonly changes: readonly Change[];
  /** The group's access version when the caller's credential was read. The operator has none. */
  readonly accessVersion?: number | undefined;
  /** Set when the changes alter who may do what, so that every credential must be read again. */
  readonly changesAccess?: boolean | undefined;
  /** Set by a restore, which brings an access version of its own, so that the ledger reads it afresh. */
  readonly replacesGroup?: boolean | undefined;
}

export type Commit =
  | { readonly outcome: "committed"; readonly receipt: Receipt }
  /** Access changed after the credential was read. Nothing was written. */
  | { readonly outcome: "stale" }
  /** A precondition no longer holds. Nothing was written. */
  | { readonly outcome: "raced" }
  | { readonly outcome: "failed" };

/** Notes when these credentials were last used. */
export type MarkUsed = (database: GroupDatabase, credentialIds: readonly string[], at: string) => Change;

interface Waiting {
  readonly entry: Entry;
  settle(commit: Commit): void;
}

/** Entries as they were sent to D1. */
interface Sent {
  readonly batch: readonly Waiting[];
  readonly records: readonly AuditRecord[];
  readonly head: Receipt;
}

export const MAX_QUEUED = 2000;
const MAX_BATCH_RECORDS = 200;
const MAX_BATCH_CHANGES = 100;
const MAX_HEAD_RELOADS = 3;

const FAILED: Commit = { outcome: "failed" };

/**
 * Puts one group's records in order. Whatever arrives while a batch is being written goes into the
 * next one, small reads too, so a busy group pays for one round trip to D1 per batch and not per call.
 */
export class Sequencer {
  readonly #database: GroupDatabase;
  readonly #markUsed: MarkUsed;
  readonly #queue: Waiting[] = [];
  readonly #reads: SmallReads;
  readonly #markedUsedAt = new Map<string, number>();
  /** Tries of the batch in hand that ended in an error, and may yet land. */
  readonly #inDoubt = new Set<Sent>();
  /** The entries of such tries that did. */
  readonly #landed = new WeakSet<Waiting>();
  #isDraining = false;
  /** Whether the last batch served several calls. */
  #isBusy = false;
  /**
   * Safe to keep: the access version changes only together with the head, and the database refuses
   * a record that does not follow its head. So a batch built on an outdated state cannot land.
   */
  #state: LedgerState | null = null;

  constructor(database: GroupDatabase, markUsed: MarkUsed) {
    this.#markUsed = markUsed;
    this.#database = database;
    this.#reads = new SmallReads(database);
  }

  commit(entry: Entry): Promise<Commit> {
    if (this.#isFull) return Promise.resolve(FAILED);
    return new Promise((settle) => {
      this.#queue.push({ entry, settle });
      if (!this.#isDraining) void this.#drain();
    });
  }

  read(read: SmallRead): Promise<StoredRow[]> {
    // Its call is about to be refused, and should not wait for that.
    if (this.#isFull) return readAlone(this.#database.d1, read);
    const rows = this.#reads.add(read);
    if (!this.#isDraining) void this.#drain();
    return rows;
  }

  get #waiting(): number {
    return this.#queue.length + this.#reads.waiting;
  }

  get #isFull(): boolean {
    return this.#queue.length >= MAX_QUEUED;
  }

  async #drain(): Promise<void> {
    this.#isDraining = true;
    while (this.#waiting > 0) {
      // A batch's answers set off more calls at once. One turn of the event loop lets them share the next.
      if (this.#isBusy) await scheduler.wait(0);
      this.#isBusy = this.#waiting > 1;
      await (this.#queue.length > 0 ? this.#writeNext() : this.#reads.send());
    }
    this.#isDraining = false;
  }

  async #writeNext(): Promise<void> {
    const batch = this.#nextBatch();
    this.#inDoubt.clear();
    try {
      await this.#write(batch, MAX_HEAD_RELOADS);
    } catch (error) {
      console.error({ event: "commit_failed", group: this.#database.groupId, error: loggable(error) });
      this.#state = null;
      // Settling twice does nothing, so those that were already answered keep their answer.
      for (const waiting of batch) waiting.settle(FAILED);
      // While commits keep failing, no batch would come for the reads.
      this.#reads.sendEachAlone();
    }
  }

  /** A change of access ends its batch, so that one access version holds for the whole of each. */
  #nextBatch(): Waiting[] {
    let size = 0;
    let changes = 0;
    for (const { entry } of this.#queue) {
      size += 1;
      changes += entry.changes.length;
      if (entry.changesAccess || size >= MAX_BATCH_RECORDS || changes >= MAX_BATCH_CHANGES) break;
    }
    return this.#queue.splice(0, size);
  }

  async #write(candidates: readonly Waiting[], reloadsLeft: number): Promise<void> {
    const state = await this.#stateFor(candidates);
    const batch = dropStale(await this.#dropLanded(candidates, state.head), state.accessVersion);
    const records = chain(batch, state.head);
    const head = records.at(-1);
    if (head === undefined) return;

    const changesAccess = batch.some(({ entry }) => entry.changesAccess);
    const accessVersion = state.accessVersion + (changesAccess ? 1 : 0);
    const used = this.#dueForMarking(records);
    const result = await this.#writeWithReads({
      records,
      changes: batch.map(({ entry }) => entry.changes),
      upkeep: [
        ...(changesAccess ? [setAccessVersion(this.#database, accessVersion)] : []),
        ...(used.length > 0 ? [this.#markUsed(this.#database, used, head.at)] : []),
      ],
    });

    if (result.outcome === "precondition_failed") {
      batch.splice(result.item, 1)[0]?.settle({ outcome: "raced" });
      return this.#write(batch, reloadsLeft);
    }
    // An error does not prove that nothing was written: the reply may be all that was lost.
    if (result.outcome === "written" || (await isInChain(this.#database, head))) {
      this.#state = batch.some(({ entry }) => entry.replacesGroup) ? null : { head, accessVersion };
      for (const credentialId of used) this.#markedUsedAt.set(credentialId, Date.now());
      return confirm({ batch, records, head });
    }
    this.#state = null;
    if (result.outcome === "error") {
      this.#inDoubt.add({ batch, records, head });
      return this.#isolate(batch, result.error);
    }
    if (reloadsLeft === 0) throw new Error("The head of the chain keeps moving.");
    return this.#write(batch, reloadsLeft - 1);
  }

  /**
   * After an error the batch goes again without the reads, so that no read can fail a commit. Its records stay
   * the same, so only one of the two tries can land.
   */
  async #writeWithReads(batch: Batch): Promise<BatchResult> {
    const { reads, settle } = this.#reads.take();
    const result = await writeBatch(this.#database, batch, reads);
    settle(result.outcome === "written" ? result.rows : undefined);
    return result.outcome === "error" && reads.length > 0 ? writeBatch(this.#database, batch, []) : result;
  }

  /** A try can land after its error. Once the chain is as long as it would have made it, that can be looked up. */
  async #dropLanded(candidates: readonly Waiting[], { seq }: Receipt): Promise<Waiting[]> {
    for (const sent of this.#inDoubt) {
      if (sent.head.seq > seq) continue;
      this.#inDoubt.delete(sent);
      if (!(await isInChain(this.#database, sent.head))) continue;
      confirm(sent);
      for (const waiting of sent.batch) this.#landed.add(waiting);
    }
    return candidates.filter((waiting) => !this.#landed.has(waiting));
  }

  async #stateFor(batch: readonly Waiting[]): Promise<LedgerState> {
    const known = this.#state;
    // A caller with a newer version has seen a commit that this object did not make.
    if (known && batch.every(({ entry }) => (entry.accessVersion ?? 0) <= known.accessVersion)) return known;
    this.#state = await readLedgerState(this.#database);
    return this.#state;
  }

  /** Halves a failed batch until the entry at fault stands alone, so that it fails no other. */
  async #isolate(batch: readonly Waiting[], error: unknown): Promise<void> {
    if (batch.length === 1) {
      console.error({ event: "commit_failed", group: this.#database.groupId, error: loggable(error) });
      batch[0]?.settle(FAILED);
      return;
    }
    const middle = Math.ceil(batch.length / 2);
    await this.#write(batch.slice(0, middle), MAX_HEAD_RELOADS);
    await this.#write(batch.slice(middle), MAX_HEAD_RELOADS);
  }

  /** A credential's last use is kept to the minute, which spares a row written per call. */
  #dueForMarking(records: readonly AuditRecord[]): string[] {
    const due = Date.now() - MINUTE_MS;
    for (const [credentialId, at] of this.#markedUsedAt)
      if (at <= due) this.#markedUsedAt.delete(credentialId);
    const seen = new Set(records.flatMap((record) => record.credential ?? []));
    return [...seen].filter((credentialId) => !this.#markedUsedAt.has(credentialId));
  }
}

function confirm({ batch, records }: Sent): void {
  for (const [index, { seq, hash }] of records.entries())
    batch[index]?.settle({ outcome: "committed", receipt: { seq, hash } });
}

function dropStale(batch: readonly Waiting[], accessVersion: number): Waiting[] {
  const isCurrent = ({ entry }: Waiting): boolean => (entry.accessVersion ?? accessVersion) === accessVersion;
  for (const waiting of batch) if (!isCurrent(waiting)) waiting.settle({ outcome: "stale" });
  return batch.filter(isCurrent);
}

function chain(batch: readonly Waiting[], head: Receipt): AuditRecord[] {
  const at = new Date().toISOString();
  const records: AuditRecord[] = [];
  for (const { entry } of batch) records.push(chainRecord(entry.record, records.at(-1) ?? head, at));
  return records;
}
