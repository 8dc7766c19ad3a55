import { pipeline } from "node:stream";
import { CsvError, parse } from "csv-parse";
import { stringify } from "csv-stringify/sync";
import { MAX_IMPORT_ROWS } from "../domain/limits.ts";
import { invalid } from "../domain/refusal.ts";
import type { Kind } from "./kind.ts";
import type { Cells } from "./records.ts";
import { escapeFormula, type Sheet } from "./sheet.ts";

/** Opens a file from its first byte, as often as it is called. */
export type Bytes = () => AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const MAX_ROW_CHARACTERS = 1_000_000;
const LINE_FEED = 0x0a;

/** Refuses a file with too many rows before any of them is checked. */
export async function openCsv(bytes: Bytes): Promise<Sheet> {
  const sheet = (): AsyncIterable<string[]> => rowsOf(bytes);
  // Counting lines is far quicker than parsing, and clears nearly every file.
  if ((await countLines(bytes)) > MAX_IMPORT_ROWS) await requireRowsWithinLimit(sheet);
  return sheet;
}

export function csvHeader(kind: Kind): string {
  return stringify([Object.keys(kind.columns)]);
}

export function csvRows(kind: Kind, records: readonly Cells[]): string {
  const columns = Object.entries(kind.columns);
  const rows = records.map((cells) =>
    columns.map(([name, { type }]) => (type.isText ? escapeFormula(String(cells[name] ?? "")) : cells[name])),
  );
  return stringify(rows, { quoted_match: /[\r\n;\t]/ });
}

async function* rowsOf(bytes: Bytes): AsyncIterable<string[]> {
  const parser = parse({
    record_delimiter: ["\r\n", "\n"],
    relax_column_count: true,
    max_record_size: MAX_ROW_CHARACTERS,
  });
  try {
    // The pipeline hands any failure to the parser, so it is thrown from here.
    yield* pipeline(decode(bytes), parser, () => {});
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const row = parser.info.records + 1;
    throw error.code === "CSV_MAX_RECORD_SIZE"
      ? invalid`Row ${row} is over the limit of ${MAX_ROW_CHARACTERS.toLocaleString("en")} characters.`
      : invalid`Row ${row} is not valid CSV: a quote is misplaced or never closed.`;
  }
}

async function* decode(bytes: Bytes): AsyncIterable<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: false });
  const textOf = (chunk?: Uint8Array): string => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      throw invalid`The file is not UTF-8 text. Save it as "CSV UTF-8".`;
    }
  };
  for await (const chunk of bytes()) yield textOf(chunk);
  yield textOf();
}

async function countLines(bytes: Bytes): Promise<number> {
  let lines = 0;
  for await (const chunk of bytes()) {
    for (let at = chunk.indexOf(LINE_FEED); at >= 0; at = chunk.indexOf(LINE_FEED, at + 1)) lines += 1;
  }
  return lines;
}

async function requireRowsWithinLimit(sheet: Sheet): Promise<void> {
  let rows = 0;
  for await (const _ of sheet()) {
    rows += 1;
    if (rows > MAX_IMPORT_ROWS + 1) {
      throw invalid`The file is over the limit of ${MAX_IMPORT_ROWS.toLocaleString("en")} rows. Split it.`;
    }
  }
}
