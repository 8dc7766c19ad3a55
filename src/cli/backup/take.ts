import type { AuditRecord, Receipt } from "../../engine/audit/record.ts";
import { ChainVerifier } from "../../engine/audit/verifier.ts";
import {
  AUDIT_TABLE,
  type BackupCut,
  type BackupStart,
  type ChangedRow,
  GROUP_TABLE,
  keyOf,
  type RowPage,
  type StoredRow,
  type TableOutline,
} from "../../features/backup/protocol.ts";
import { type AdminApi, groupPath } from "../api.ts";
import { Failure } from "../failure.ts";
import { type BackupSummary, type Entry, sealEntry, writeBackup } from "./format.ts";
import { BackupKeys } from "./keys.ts";

const MAX_ATTEMPTS = 3;

/** Holds the pages until it is known which of their rows have changed since. */
export interface Spool {
  clear(): Promise<void>;
  add(lines: readonly string[]): Promise<void>;
  lines(): AsyncIterable<string> | Iterable<string>;
}

export interface BackupOrder {
  readonly api: Pick<AdminApi, "request">;
  readonly group: string;
  readonly passphrase: string;
  readonly spool: Spool;
  writeLine(line: string): Promise<void>;
}

export async function takeBackup(order: BackupOrder): Promise<BackupSummary> {
  const keys = new BackupKeys(order.passphrase);
  for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
    const start: BackupStart = await order.api.request("POST", groupPath(order.group, "backups"));
    try {
      const summary = await new Attempt(order, keys, start).run();
      if (summary) return summary;
    } finally {
      // The next backup closes one that was left open, so this failure must not hide the outcome.
      await order.api.request("DELETE", groupPath(order.group, "backups", start.id)).catch(() => {});
    }
  }
  throw new Failure(
    "conflict",
    `Too many rows changed during each of ${MAX_ATTEMPTS} tries, so no backup was made. Is an import running? Try again after it.`,
  );
}

class Attempt {
  readonly #order: BackupOrder;
  readonly #keys: BackupKeys;
  readonly #start: BackupStart;
  #isDemo = false;

  constructor(order: BackupOrder, keys: BackupKeys, start: BackupStart) {
    this.#order = order;
    this.#keys = keys;
    this.#start = start;
  }

  /** Null, with nothing written, if too much changed while the pages were read. */
  async run(): Promise<BackupSummary | null> {
    const { id, schema, tables } = this.#start;
    await this.#order.spool.clear();
    for (const table of tables) await this.#spoolTable(table);
    const { head, changes }: BackupCut = await this.#ask("cut");
    if (changes === null) return null;
    const columns = Object.fromEntries(tables.map((table) => [table.name, [...table.columns]]));
    const manifest = { id, group: this.#order.group, demo: this.#isDemo, schema, head, columns };
    return writeBackup(this.#keys, manifest, this.#entries(changes, head), this.#order.writeLine);
  }

  async #spoolTable(table: TableOutline): Promise<void> {
    let after: string | null = null;
    do {
      const page: RowPage = await this.#ask("rows", { table: table.name, after });
      if (table.name === GROUP_TABLE) this.#isDemo = page.rows[0]?.is_demo === 1;
      const spooled = page.rows.map((row) => JSON.stringify([keyOf(table, row), this.#entryOf(table, row)]));
      await this.#order.spool.add(spooled);
      after = page.next_after;
    } while (after !== null);
  }

  async *#entries(changes: readonly ChangedRow[], head: Receipt): AsyncGenerator<Entry> {
    const outdated = new Set(changes.map(({ table, key }) => table + key));
    for await (const line of this.#order.spool.lines()) {
      if (line === "") continue;
      const [key, entry]: [string, Entry] = JSON.parse(line);
      if (!outdated.has(entry.table + key)) yield entry;
    }
    for (const table of this.#start.tables) {
      for (const { table: name, row } of changes)
        if (name === table.name && row) yield this.#entryOf(table, row);
    }
    yield* this.#records(head);
  }

  /** Checked now, since a restore would refuse a broken chain when it is too late to make another backup. */
  async *#records(head: Receipt): AsyncGenerator<Entry> {
    const chain = new ChainVerifier();
    while (chain.head.seq < head.seq) {
      const { records }: { records: AuditRecord[] } = await this.#ask("records", { after: chain.head.seq });
      if (records.length === 0) chain.add(null);
      for (const record of records) {
        if (chain.fault || chain.head.seq === head.seq) break;
        chain.add(record);
        yield { table: AUDIT_TABLE, row: { ...record } };
      }
      if (chain.fault) {
        const { seq, problem } = chain.fault;
        throw new Failure(
          "conflict",
          `No backup was made, as none could be restored: audit record ${seq} ${problem}.`,
        );
      }
    }
  }

  #entryOf({ name, secret }: TableOutline, row: StoredRow): Entry {
    return sealEntry(this.#keys, { table: name, row }, secret);
  }

  #ask<Reply>(step: string, body: object = {}): Promise<Reply> {
    const { api, group } = this.#order;
    return api.request("POST", groupPath(group, "backups", this.#start.id, step), body);
  }
}
