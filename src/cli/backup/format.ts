// A backup file is JSON Lines: a header, one line for each row and audit record, and a trailer.
import { z } from "zod";
import { ChainVerifier } from "../../engine/audit/verifier.ts";
import { AUDIT_TABLE, type BackupManifest, backupManifest } from "../../features/backup/protocol.ts";
import { parseJson } from "../../kernel/json.ts";
import { Failure } from "../failure.ts";
import { BackupKeys } from "./keys.ts";

const FORMAT = "hotel-tools-backup";
const VERSION = 1;

export type Counts = Record<string, number>;

export interface Entry {
  readonly table: string;
  readonly row: Readonly<Record<string, unknown>>;
  /** The row's secret columns, encrypted. */
  readonly sealed?: string;
}

export interface BackupSummary {
  readonly manifest: BackupManifest;
  readonly counts: Counts;
}

/** Gives the file's lines from the start, each time it is called. */
export type Lines = () => AsyncIterable<string> | Iterable<string>;

const anyHeader = z.looseObject({ format: z.literal(FORMAT), version: z.number() });
const header = backupManifest.extend({ salt: z.string(), passphrase_check: z.string() });

export function sealEntry(keys: BackupKeys, { table, row }: Entry, secret: readonly string[]): Entry {
  if (secret.length === 0) return { table, row };
  const open = Object.entries(row).filter(([column]) => !secret.includes(column));
  const hidden = secret.map((column) => [column, row[column]]);
  return { table, row: Object.fromEntries(open), sealed: keys.seal(Object.fromEntries(hidden)) };
}

export async function writeBackup(
  keys: BackupKeys,
  manifest: BackupManifest,
  entries: AsyncIterable<Entry> | Iterable<Entry>,
  writeLine: (line: string) => Promise<void>,
): Promise<BackupSummary> {
  const hmac = keys.newHmac();
  const counts: Counts = {};
  const writeSigned = (value: object): Promise<void> => {
    const line = JSON.stringify(value);
    hmac.update(`${line}\n`);
    return writeLine(line);
  };
  const made = { created_at: new Date().toISOString(), salt: keys.salt, passphrase_check: keys.check };
  await writeSigned({ format: FORMAT, version: VERSION, ...manifest, ...made });
  for await (const entry of entries) {
    counts[entry.table] = (counts[entry.table] ?? 0) + 1;
    await writeSigned(entry);
  }
  await writeLine(trailerOf(counts, hmac.digest("hex")));
  return { manifest, counts };
}

/** Hands over each row, its secrets opened, and resolves only if the whole file and its chain are intact. */
export async function readBackup(
  lines: Lines,
  passphrase: string,
  take: (entry: Entry) => Promise<void> | void = () => {},
): Promise<BackupSummary> {
  let reader: Reader | undefined;
  for await (const text of lines()) {
    // Line ends are not content: a transfer may have changed them.
    const line = text.trimEnd();
    if (line === "") continue;
    if (reader === undefined) reader = new Reader(line, passphrase);
    else {
      const entry = reader.read(line);
      if (entry) await take(entry);
    }
  }
  if (reader === undefined) throw refused("The file is empty.");
  return reader.finish();
}

class Reader {
  readonly #manifest: BackupManifest;
  readonly #keys: BackupKeys;
  readonly #hmac: ReturnType<BackupKeys["newHmac"]>;
  readonly #chain = new ChainVerifier();
  readonly #counts: Counts = {};
  #lines = 1;
  #hasEnded = false;

  constructor(firstLine: string, passphrase: string) {
    const { salt, passphrase_check: check, ...manifest } = parseHeader(firstLine);
    this.#manifest = manifest;
    this.#keys = new BackupKeys(passphrase, salt);
    if (this.#keys.check !== check) throw new Failure("denied", "That is not this backup's passphrase.");
    this.#hmac = this.#keys.newHmac().update(`${firstLine}\n`);
  }

  /** Null for the trailer. */
  read(line: string): Entry | null {
    this.#lines += 1;
    if (this.#hasEnded) throw refused("The backup was changed: it goes on after its end.");
    if (line.startsWith('{"counts":')) {
      this.#hasEnded = line === trailerOf(this.#counts, this.#hmac.digest("hex"));
      if (!this.#hasEnded) throw refused("The backup was changed or damaged: its signature does not match.");
      return null;
    }
    this.#hmac.update(`${line}\n`);
    const entry = this.#parse(line);
    this.#counts[entry.table] = (this.#counts[entry.table] ?? 0) + 1;
    if (entry.table === AUDIT_TABLE) this.#chain.add(entry.row);
    return entry;
  }

  finish(): BackupSummary {
    if (!this.#hasEnded) throw refused("The backup is cut short: its last line is missing.");
    const { fault, head } = this.#chain;
    if (fault) throw refused(`The backup's audit log is not intact: record ${fault.seq} ${fault.problem}.`);
    if (head.hash !== this.#manifest.head.hash)
      throw refused("The backup's audit log ends at another record.");
    return { manifest: this.#manifest, counts: this.#counts };
  }

  #parse(line: string): Entry {
    try {
      const { table, row, sealed }: Entry = JSON.parse(line);
      return { table, row: sealed === undefined ? row : { ...row, ...this.#keys.open(sealed) } };
    } catch {
      throw refused(`The backup is cut short or damaged at line ${this.#lines}.`);
    }
  }
}

function parseHeader(line: string): z.infer<typeof header> {
  const found = anyHeader.safeParse(parseJson(line)).data;
  if (found === undefined) throw refused("The file is not a backup made by hotel-tools.");
  if (found.version !== VERSION) {
    throw refused(
      `The backup has format ${found.version}, and this release reads ${VERSION}. Upgrade first.`,
    );
  }
  const parsed = header.safeParse(found).data;
  if (parsed === undefined) throw refused("The backup is damaged at line 1.");
  return parsed;
}

function trailerOf(counts: Counts, hmac: string): string {
  return JSON.stringify({ counts, hmac });
}

function refused(reason: string): Failure {
  return new Failure("invalid", reason);
}
