// The course of a whole import. The CLI runs it against the HTTP API, an upload against the operations.
import { Readable } from "node:stream";
import { invalid, notFound } from "../domain/refusal.ts";
import type { DateOrder } from "./cells.ts";
import { type ChunkRow, MAX_CHUNK_CHARACTERS, MAX_CHUNK_ROWS } from "./chunks.ts";
import type { OpenedFile } from "./files/open.ts";
import { type Hotels, type Kind, keyOf } from "./kind.ts";
import { type Reading, readRecord, writeRecord } from "./records.ts";
import { addTo, claimKey, emptyTally, type ImportReport, orReject, type Tally } from "./report.ts";
import { cellsOf, type Header, isBlank, readHeader, type Sheet } from "./sheet.ts";

export interface ImportOptions {
  readonly property?: string | undefined;
  readonly dateOrder?: DateOrder | undefined;
  readonly decimal?: "point" | "comma" | undefined;
  /** Our column, by the file's header. */
  readonly map?: Readonly<Record<string, string>> | undefined;
  /** The name of a workbook's sheet. */
  readonly sheet?: string | undefined;
  readonly dryRun?: boolean | undefined;
  readonly skipInvalid?: boolean | undefined;
}

export interface Destination {
  readonly hotels: Hotels;
  send(rows: readonly ChunkRow[], dryRun: boolean): Promise<Tally>;
  /** Called once everything is written, so that an import that was cut off never looks fresh. */
  finish(properties: readonly string[]): Promise<unknown>;
}

/** What one pass over a file found. */
interface Findings {
  readonly tally: Tally;
  readonly properties: Set<string>;
  header?: Header;
}

/** The next chunk is read while the last one is being stored. */
const CHUNKS_IN_FLIGHT = 2;

/** Checks the whole file, then reads it again to write it, so that only a few chunks are ever held. */
export async function runImport(
  kind: Kind,
  file: OpenedFile,
  options: ImportOptions,
  destination: Destination,
): Promise<ImportReport> {
  const sheet = file.sheets[0]?.rows ?? (() => []);
  const reading = readingFor(kind, options, destination.hotels);
  const pass = async (dryRun: boolean): Promise<Findings> => {
    const findings: Findings = { tally: emptyTally(), properties: new Set() };
    const chunks = Readable.from(inChunks(checkedRows(kind, sheet, reading, findings)), { highWaterMark: 1 });
    const tallies = chunks.map((rows) => destination.send(rows, dryRun), { concurrency: CHUNKS_IN_FLIGHT });
    for await (const tally of tallies) addTo(findings.tally, tally);
    return findings;
  };

  const checked = reportOf(await pass(true));
  if (checked.rejected.length > 0 && !options.skipInvalid) return stopped(checked, options);
  if (options.dryRun) return checked;
  const written = await pass(false);
  await destination.finish([...written.properties]);
  return reportOf(written);
}

function readingFor(kind: Kind, { property, dateOrder }: ImportOptions, hotels: Hotels): Reading {
  if (property !== undefined && !kind.perHotel) throw invalid`--property does not apply to ${kind.name}.`;
  if (property !== undefined && !hotels.has(property)) throw notFound`This group has no hotel ${property}.`;
  if (kind.perHotel && hotels.size === 0)
    throw invalid`This group has no hotels yet. Import properties first.`;
  const [onlyHotel] = hotels.size === 1 ? hotels.keys() : [];
  return { hotels, dateOrder, property: property ?? onlyHotel };
}

async function* checkedRows(
  kind: Kind,
  sheet: Sheet,
  reading: Reading,
  findings: Findings,
): AsyncIterable<ChunkRow> {
  const rowsByKey = new Map<string, number>();
  let row = 0;
  for await (const texts of sheet()) {
    row += 1;
    if (isBlank(texts)) continue;
    const { header } = findings;
    if (header === undefined) {
      findings.header = readHeader(kind, texts);
      requireHotel(findings.header, reading);
      continue;
    }
    const cells = orReject(findings.tally, row, () => {
      const record = readRecord(kind, cellsOf(kind, header, texts), reading);
      claimKey(rowsByKey, keyOf(kind, record), row);
      return writeRecord(kind, record, reading.hotels);
    });
    if (cells === undefined) continue;
    findings.properties.add(String(cells.property));
    yield { row, cells };
  }
  if (findings.header === undefined) throw invalid`The file is empty. It needs at least a header row.`;
}

function requireHotel({ columns }: Header, { property }: Reading): void {
  if (property !== undefined || columns.includes("property")) return;
  throw invalid`The file has no property column and the group has several hotels. Name one with --property.`;
}

async function* inChunks(rows: AsyncIterable<ChunkRow>): AsyncIterable<ChunkRow[]> {
  let chunk: ChunkRow[] = [];
  let characters = 0;
  for await (const row of rows) {
    const size = JSON.stringify(row).length + ",".length;
    if (chunk.length === MAX_CHUNK_ROWS || characters + size >= MAX_CHUNK_CHARACTERS) {
      yield chunk;
      chunk = [];
      characters = 0;
    }
    chunk.push(row);
    characters += size;
  }
  if (chunk.length > 0) yield chunk;
}

function reportOf({ tally, header }: Findings): ImportReport {
  const rejected = tally.rejected.toSorted((one, other) => one.row - other.row);
  return {
    ...tally,
    rejected,
    ignored_columns: header?.ignored ?? [],
    format: "csv",
    layout: "hotel-tools",
    sheet: null,
    header_row: 1,
    columns_used: {},
    skipped: {},
    control_totals: {},
    date_order: null,
  };
}

/** A dry run keeps its forecast. A real run counts what it wrote, which is nothing. */
function stopped(report: ImportReport, { dryRun }: ImportOptions): ImportReport {
  const rows = report.rejected.length === 1 ? "1 row was" : `${report.rejected.length} rows were`;
  const message = `${rows} rejected, so nothing was written. Correct the file, or pass --skip-invalid.`;
  return { ...report, ...(!dryRun && { created: 0, updated: 0 }), error: { code: "invalid", message } };
}
