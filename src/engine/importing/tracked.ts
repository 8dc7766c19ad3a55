// An import as a whole: its id, the hotels that it is for, and what a complete file lacks.
import { createHash } from "node:crypto";
import { newId } from "../../kernel/ids.ts";
import { invalid } from "../../kernel/refusal.ts";
import { type ChunkRow, MAX_CHUNK_ROWS } from "./chunks.ts";
import type { OpenedFile } from "./files/file.ts";
import { type Destination, type ImportOptions, runImport } from "./importer.ts";
import { type Kind, namesHotels } from "./kind.ts";
import type { ImportReport, Tally } from "./report.ts";

export interface TrackedOptions extends ImportOptions {
  /** The file holds every record of its dates. */
  readonly complete?: boolean | undefined;
}

export interface TrackedReport extends ImportReport {
  /** What `import undo` takes. null when nothing was written. */
  readonly import_id: string | null;
  /** Empty for what belongs to the whole group. */
  readonly hotels: readonly { readonly id: string; readonly name: string }[];
  /** For a complete file: the stored records of its dates that it lacks. */
  readonly missing?: readonly { readonly property: string; readonly id: string }[];
}

export interface ChunkResult extends Tally {
  /** By hotel, how many of a dry run's new records that other hotel has already. */
  readonly elsewhere?: Readonly<Record<string, number>>;
}

/** Each record has our id first, then the one that a file calls it by. */
export interface ExpectedPage {
  readonly records: readonly (readonly [string, string])[];
  readonly next_cursor: string | null;
}

interface Replies {
  readonly chunks: ChunkResult;
  readonly expected: ExpectedPage;
  readonly missing: unknown;
  readonly finish: unknown;
}

/** The import operations of one kind, by the last word of their routes. */
export interface ImportServer extends Omit<Destination, "send" | "finish"> {
  /** Set where a request may be sent again, and must then be the same import. */
  readonly sendKey?: string | undefined;
  call<Name extends keyof Replies>(
    name: Name,
    input: Readonly<Record<string, unknown>>,
  ): Promise<Replies[Name]>;
}

/** What a complete file holds for one hotel. */
interface Coverage {
  readonly ids: Set<unknown>;
  from: string;
  to: string;
}

const MAX_MISSING_NAMED = 20;

export async function runTrackedImport(
  kind: Kind,
  file: OpenedFile,
  options: TrackedOptions,
  server: ImportServer,
): Promise<TrackedReport> {
  if (options.complete && !kind.presence) throw invalid`Only a file of bookings can be marked as complete.`;
  const run = new ImportRun(kind, options, server);
  const report = await runImport(kind, file, options, {
    ...server,
    send: (rows, dryRun) => (dryRun ? run.check(rows) : run.write(rows)),
    finish: (properties) => run.finish(properties),
  });
  return run.addTo(report);
}

class ImportRun {
  readonly #kind: Kind;
  readonly #options: TrackedOptions;
  readonly #server: ImportServer;
  readonly #contents = createHash("sha256");
  readonly #hotels = new Set<string>();
  readonly #coverage = new Map<string, Coverage>();
  readonly #elsewhere = new Map<string, number>();
  #id: string | null = null;
  #missing: TrackedReport["missing"];

  constructor(kind: Kind, options: TrackedOptions, server: ImportServer) {
    this.#kind = kind;
    this.#options = options;
    this.#server = server;
    if (options.property !== undefined) this.#hotels.add(options.property);
  }

  async check(rows: readonly ChunkRow[]): Promise<Tally> {
    if (this.#server.sendKey) this.#contents.update(JSON.stringify(rows));
    if (namesHotels(this.#kind)) for (const { cells } of rows) this.#note(cells);
    const { elsewhere = {}, ...tally } = await this.#server.call("chunks", { rows, dry_run: true });
    for (const [hotel, count] of Object.entries(elsewhere))
      this.#elsewhere.set(hotel, (this.#elsewhere.get(hotel) ?? 0) + count);
    return tally;
  }

  write(rows: readonly ChunkRow[]): Promise<Tally> {
    return this.#server.call("chunks", { rows, dry_run: false, import_id: this.#ownId() });
  }

  /** The marks come first, so that a missing record never has the feed's new date. */
  async finish(properties: readonly string[]): Promise<void> {
    const import_id = this.#ownId();
    for (const hotel of properties) this.#hotels.add(hotel);
    this.#missing = await this.#findMissing();
    for (const [property, records] of Map.groupBy(this.#missing ?? [], (record) => record.property)) {
      for (let first = 0; first < records.length; first += MAX_CHUNK_ROWS) {
        const ids = records.slice(first, first + MAX_CHUNK_ROWS).map(({ id }) => id);
        await this.#server.call("missing", { import_id, property, ids });
      }
    }
    await this.#server.call("finish", { import_id, properties });
  }

  async addTo(report: ImportReport): Promise<TrackedReport> {
    const missing = this.#missing ?? (report.error ? undefined : await this.#findMissing());
    const ofWholeFile = [...this.#describeElsewhere(), ...this.#describeMissing(missing ?? [])];
    return {
      ...report,
      warnings: [...ofWholeFile.map((reason) => ({ row: report.header_row, reason })), ...report.warnings],
      import_id: this.#id,
      hotels: this.#kind.perHotel ? [...this.#hotels].map((id) => ({ id, name: this.#nameOf(id) })) : [],
      ...(missing && { missing }),
    };
  }

  #note(cells: ChunkRow["cells"]): void {
    const hotel = String(cells.property);
    this.#hotels.add(hotel);
    const { presence } = this.#kind;
    if (!presence || !this.#options.complete) return;
    const date = String(cells[presence.date]);
    const covered = this.#coverage.get(hotel) ?? { ids: new Set(), from: date, to: date };
    this.#coverage.set(hotel, covered);
    covered.ids.add(cells[presence.id]);
    if (date < covered.from) covered.from = date;
    if (date > covered.to) covered.to = date;
  }

  #ownId(): string {
    const { sendKey } = this.#server;
    this.#id ??= sendKey
      ? `IMP-${this.#contents.update(`${this.#kind.name} ${sendKey}`).digest("hex").slice(0, 16).toUpperCase()}`
      : newId("IMP");
    return this.#id;
  }

  async #findMissing(): Promise<TrackedReport["missing"]> {
    if (!this.#options.complete) return undefined;
    const missing = [];
    for (const [property, { ids, from, to }] of this.#coverage) {
      let cursor: string | null = null;
      do {
        const page: ExpectedPage = await this.#server.call("expected", { property, from, to, cursor });
        const absent = page.records.filter((names) => !names.some((name) => ids.has(name)));
        missing.push(...absent.map(([id]) => ({ property, id })));
        cursor = page.next_cursor;
      } while (cursor !== null);
    }
    return missing;
  }

  #describeElsewhere(): string[] {
    return [...this.#elsewhere].map(
      ([hotel, count]) =>
        `another hotel, ${this.#nameOf(hotel)} (${hotel}), already has ${count} of these ${this.#kind.name}; check that this is the right hotel's file`,
    );
  }

  #describeMissing(missing: NonNullable<TrackedReport["missing"]>): string[] {
    return [...Map.groupBy(missing, ({ property }) => property)].map(([hotel, records]) => {
      const named = records.slice(0, MAX_MISSING_NAMED).map(({ id }) => id);
      const more = records.length > named.length ? " and more" : "";
      return `the rows that were read lack ${records.length} of the ${this.#kind.name} that ${this.#nameOf(hotel)} has for these dates: ${named.join(", ")}${more}. Look for them in the PMS; here they stay as they were, with their earlier date`;
    });
  }

  #nameOf(hotel: string): string {
    return this.#server.hotels.get(hotel)?.name ?? hotel;
  }
}
