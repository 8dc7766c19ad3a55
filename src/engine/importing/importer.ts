// The course of a whole import. The CLI runs it against the HTTP API, an upload against the operations.
import { Readable } from "node:stream";
import { formatAmount, money } from "../../kernel/money.ts";
import { invalid, notFound } from "../../kernel/refusal.ts";
import type { Conventions } from "./cells.ts";
import { type ChunkRow, MAX_CHUNK_CHARACTERS, MAX_CHUNK_ROWS } from "./chunks.ts";
import type { OpenedFile } from "./files/file.ts";
import { useOfColumns } from "./header.ts";
import { type Hotels, type Kind, keyOf, namesHotels } from "./kind.ts";
import type { MappingOptions } from "./mapping.ts";
import { idSharer, numberer } from "./numbering.ts";
import { addPart, partOf, type Sums, splitRow } from "./parts.ts";
import { type Reading, writeRecord } from "./records.ts";
import { type MappedTable, type MappingMemory, type MappingReport, mappedTable } from "./remembered.ts";
import { mergedRowsOf } from "./repeats.ts";
import {
  addTo,
  claimKey,
  emptyTally,
  type ImportReport,
  orReject,
  type SourceReport,
  type Tally,
} from "./report.ts";
import { NOTE, rowsOf } from "./rows.ts";
import { showsSigns } from "./signs.ts";
import { survey } from "./survey.ts";
import type { Table } from "./table.ts";
import { recordOf } from "./translate.ts";
import { unreadWarnings } from "./unread.ts";
import { requireUsable } from "./usable.ts";
import type { Values } from "./values.ts";

export interface ImportOptions extends MappingOptions, Conventions {
  readonly sheet?: string | undefined;
  readonly property?: string | undefined;
  readonly dryRun?: boolean | undefined;
  readonly skipInvalid?: boolean | undefined;
}

export interface Destination {
  readonly hotels: Hotels;
  readonly mappings?: MappingMemory;
  /** Every kind that it takes, so that a file of another one can be named. */
  readonly kinds?: readonly Kind[];
  /** Sees the table before it is checked, so that a refused file can still be mapped. */
  readonly onTable?: ((found: MappedTable) => Promise<void>) | undefined;
  send(rows: readonly ChunkRow[], dryRun: boolean): Promise<Tally>;
  /** Called once everything is written, so that an import that was cut off never looks fresh. */
  finish(properties: readonly string[]): Promise<unknown>;
}

/** What one pass over a file found. */
interface Findings {
  readonly tally: Tally;
  readonly properties: Set<string>;
  readonly skipped: Map<string, number>;
  /** In minor units, by currency. */
  readonly totals: Map<string, number>;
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
  const property = propertyFor(kind, options, destination.hotels);
  const hotel = (kind.perHotel && property) || null;
  const found = await mappedTable(kind, file, options, hotel, destination.mappings);
  await destination.onTable?.(found);
  const { table, recalled, remember } = found;
  await requireUsable(table, destination.kinds ?? []);
  requireHotel(table, property);
  const conventions = await survey(table, options);
  const reading = {
    ...conventions,
    hotels: destination.hotels,
    property,
    showsSigns: await showsSigns(table),
    averages: table.header.layout.averages,
  };
  const unread = await unreadWarnings(table, table.mapping.map);
  const source = {
    ...describeSource(file, table, conventions),
    recalled_mapping: recalled,
    saved_mapping: null,
  };
  const pass = async (dryRun: boolean): Promise<Findings> => {
    const findings: Findings = {
      tally: { ...emptyTally(), warnings: [...unread] },
      properties: new Set(),
      skipped: new Map(),
      totals: new Map(),
    };
    const chunks = Readable.from(inChunks(checkedRows(table, reading, findings)), { highWaterMark: 1 });
    const tallies = chunks.map((rows) => destination.send(rows, dryRun), { concurrency: CHUNKS_IN_FLIGHT });
    for await (const tally of tallies) addTo(findings.tally, tally);
    if (kind.mayBeEmpty) noteQuietDay(findings, table, property);
    return findings;
  };

  const checked = reportOf(await pass(true), source);
  if (checked.rejected.length > 0 && !options.skipInvalid) return stopped(checked, options);
  if (options.dryRun) return checked;
  const written = await pass(false);
  await destination.finish([...written.properties]);
  const { created, updated, unchanged, rejected } = written.tally;
  const isAllRejected = rejected.length > 0 && created + updated + unchanged === 0;
  return { ...reportOf(written, source), saved_mapping: isAllRejected ? null : await remember() };
}

function propertyFor(kind: Kind, { property }: ImportOptions, hotels: Hotels): string | undefined {
  if (property !== undefined && !kind.perHotel) throw invalid`--property does not apply to ${kind.name}.`;
  if (property !== undefined && !hotels.has(property)) throw notFound`This group has no hotel ${property}.`;
  if (kind.perHotel && hotels.size === 0)
    throw invalid`This group has no hotels yet. Import properties first.`;
  const [onlyHotel] = hotels.size === 1 ? hotels.keys() : [];
  return property ?? onlyHotel;
}

async function* checkedRows(table: Table, reading: Reading, findings: Findings): AsyncIterable<ChunkRow> {
  const { kind } = table;
  const { repeatsFor, caution, skip } = table.header.layout;
  if (caution) findings.tally.warnings.push({ row: table.headerRow, reason: caution });
  const rowsByKey = new Map<string, number>();
  const numbered = numberer(kind);
  const withOwnId = idSharer(kind, table.header.layout);
  const sums: Sums = new Map();
  const rows = repeatsFor ? mergedRowsOf(table, repeatsFor, reading.dateOrder) : rowsOf(table);
  for await (const found of rows) {
    const { row, skipped } = found;
    if (skipped !== undefined) {
      noteSkipped(findings, row, skipped);
      const reason = skip?.find(({ cause }) => cause === skipped)?.warning;
      if (reason) findings.tally.warnings.push({ row, reason });
      continue;
    }
    const warn = (reason: string): void => void findings.tally.warnings.push({ row, reason });
    const records = orReject(findings.tally, row, () =>
      splitRow(kind, found)
        // Every record is read before any is counted, so that a row is never taken in part.
        .map((part) => ({ part, read: recordOf(table, part, reading, warn) }))
        .map(({ part, read }) => {
          const record = withOwnId(numbered(read), part.cells);
          claimKey(rowsByKey, keyOf(kind, record) + partOf(kind, part), row);
          return record;
        }),
    );
    for (const record of records ?? []) {
      noteRecord(findings, kind, record, reading.hotels);
      if (kind.summedOver) addPart(sums, kind, row, record);
      else yield { row, cells: writeRecord(kind, record, reading.hotels) };
    }
  }
  for (const { row, record } of sums.values())
    yield { row, cells: writeRecord(kind, record, reading.hotels) };
}

function noteSkipped({ skipped, tally }: Findings, row: number, cause: string): void {
  skipped.set(cause, (skipped.get(cause) ?? 0) + 1);
  if (cause === NOTE)
    tally.warnings.push({ row, reason: "skipped, because it reads as a heading or a note" });
}

/** A file whose rows were all rejected is no quiet day. */
function noteQuietDay({ properties, tally }: Findings, table: Table, property: string | undefined): void {
  if (properties.size > 0 || tally.rejected.length > 0) return;
  const reason = "the file has no rows; to date a hotel's feed with it, name the hotel with --property";
  if (property === undefined) tally.warnings.push({ row: table.headerRow, reason });
  else properties.add(property);
}

function noteRecord({ properties, totals }: Findings, kind: Kind, record: Values, hotels: Hotels): void {
  if (!namesHotels(kind)) return;
  properties.add(String(record.property));
  const amount = record[kind.mainAmount ?? ""];
  const currency = hotels.get(String(record.property))?.currency;
  if (typeof amount === "number" && currency) totals.set(currency, (totals.get(currency) ?? 0) + amount);
}

function requireHotel({ kind, header }: Table, property: string | undefined): void {
  if (!kind.perHotel || property !== undefined || header.places.has("property")) return;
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

function describeSource(file: OpenedFile, table: Table, { dateOrder }: Conventions): SourceReport {
  const { used, ignored } = useOfColumns(table.header);
  return {
    format: file.format,
    layout: table.header.layout.name,
    sheet: file.isWorkbook ? table.sheet : null,
    header_row: table.headerRow,
    columns_used: used,
    ignored_columns: ignored,
    date_order: dateOrder ?? null,
  };
}

function reportOf({ tally, skipped, totals }: Findings, source: SourceReport & MappingReport): ImportReport {
  const rejected = tally.rejected.toSorted((one, other) => one.row - other.row);
  const sums = [...totals].map(([currency, minor]) => [currency, formatAmount(money(minor, currency))]);
  return {
    ...tally,
    rejected,
    ...source,
    skipped: Object.fromEntries(skipped),
    control_totals: Object.fromEntries(sums),
  };
}

/** A dry run keeps its forecast. A real run counts what it wrote, which is nothing. */
function stopped(report: ImportReport, { dryRun }: ImportOptions): ImportReport {
  const rows = report.rejected.length === 1 ? "1 row was" : `${report.rejected.length} rows were`;
  const message = `${rows} rejected, so nothing was written. Correct the file, or pass --skip-invalid.`;
  return { ...report, ...(!dryRun && { created: 0, updated: 0 }), error: { code: "invalid", message } };
}
