// Separated text. It is read as a stream each time, so its size costs no memory.
import { pipeline } from "node:stream";
import { CsvError, parse } from "csv-parse";
import { invalid, type Refusal } from "../../../kernel/refusal.ts";
import type { Sheet } from "../sheet.ts";
import { decode, encodingOf, GARBLED, WESTERN } from "./encoding.ts";
import { type Bytes, type FileLimits, type OpenedFile, requireRowWithinLimit, tooLarge } from "./file.ts";
import { separatorOf } from "./separator.ts";

const MAX_ROW_CHARACTERS = 1_000_000;
const SAMPLE_CHARACTERS = 64 * 1024;
const MAX_SHARE_OF_CONTROLS = 0.05;
const CONTROLS = /[^\P{Cc}\t\n\r\f\x80-\x9f]/gu;
const LINE_END = /\r\n?|\n/g;
const MARKUP = /^\s*(?:<(?:!doctype|!--|\?xml|html|head|meta|body|style|div|table)|MIME-Version:)/i;

export async function openText(
  source: Bytes,
  limits: FileLimits,
  askedEncoding?: string,
): Promise<OpenedFile> {
  const bytes = withinLimit(source, limits);
  const encoding = await encodingOf(bytes, askedEncoding);
  const isGuess = askedEncoding === undefined && encoding === WESTERN;
  const { sample, lines } = await survey(decode(bytes, encoding), isGuess);
  const { mark, name, declarationLength } = await separatorOf(sample);
  const rows: Sheet = () => rowsOf(after(declarationLength, decode(bytes, encoding)), mark);
  // Counting lines is far quicker than parsing, and clears nearly every file.
  if (lines > limits.rows) await requireRowsWithinLimit(rows, limits);
  return {
    format: `${name}-separated text, ${encoding}`,
    isWorkbook: false,
    sheets: [{ name: "", rows }],
    estimatedRows: lines,
  };
}

function withinLimit(bytes: Bytes, limits: FileLimits): Bytes {
  return async function* (): AsyncIterable<Uint8Array> {
    let length = 0;
    for await (const chunk of bytes()) {
      length += chunk.length;
      if (length > limits.textBytes) throw tooLarge("file", limits.textBytes, limits);
      yield chunk;
    }
  };
}

/** Refuses what is not a table in text, before any of it is parsed. */
async function survey(
  texts: AsyncIterable<string>,
  isGuess: boolean,
): Promise<{ sample: string; lines: number }> {
  let sample = "";
  let lines = 0;
  let isMisread = false;
  for await (const text of texts) {
    if (text.includes("\0")) throw notText();
    isMisread ||= isGuess && GARBLED.test(text);
    sample += text.slice(0, SAMPLE_CHARACTERS - sample.length);
    lines += text.match(LINE_END)?.length ?? 0;
  }
  if (sample.trim() === "" && sample.length < SAMPLE_CHARACTERS) {
    throw invalid`The file is empty. It needs at least a header row.`;
  }
  if ((sample.match(CONTROLS)?.length ?? 0) > sample.length * MAX_SHARE_OF_CONTROLS) throw notText();
  if (MARKUP.test(sample)) {
    throw invalid`The file is HTML or XML, whatever its name. Open it in a spreadsheet and save it as xlsx or CSV.`;
  }
  if (isMisread) {
    throw invalid`The file's encoding is unclear: it is not valid UTF-8, and is garbled as Windows-1252. Save it as "CSV UTF-8", or name it with --encoding, such as macintosh, windows-1250, windows-1251 or windows-1252.`;
  }
  return { sample, lines };
}

function notText(): Refusal {
  return invalid`The file is neither text nor a workbook. Import a CSV, tab-separated, xlsx or xls file. UTF-16 with no byte order mark needs --encoding utf-16le or utf-16be.`;
}

async function* after(characters: number, texts: AsyncIterable<string>): AsyncIterable<string> {
  let left = characters;
  for await (const text of texts) {
    if (left < text.length) yield text.slice(left);
    left = Math.max(0, left - text.length);
  }
}

async function* rowsOf(texts: AsyncIterable<string>, delimiter: string): AsyncIterable<string[]> {
  const parser = parse({
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    relax_quotes: true,
    raw: true,
    max_record_size: MAX_ROW_CHARACTERS,
  });
  let row = 0;
  try {
    // The pipeline hands any failure to the parser, so it is thrown from here.
    for await (const { record, raw } of pipeline(texts, parser, () => {})) {
      row += 1;
      if (record.some((cell: string) => swallowsRows(cell, raw))) throw unclosedQuote(row);
      yield record;
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const failed = parser.info.records + 1;
    throw error.code === "CSV_MAX_RECORD_SIZE"
      ? invalid`Row ${failed} is over the limit of ${MAX_ROW_CHARACTERS.toLocaleString("en")} characters, or has a quote that is never closed.`
      : unclosedQuote(failed);
  }
}

/** To allow inch marks, the parser lets a quote that was never closed run on to the next one, rows later. */
function swallowsRows(cell: string, raw: string): boolean {
  return cell.startsWith('"') && /[\r\n]/.test(cell) && !raw.includes(`"${cell.replaceAll('"', '""')}"`);
}

function unclosedQuote(row: number): Refusal {
  return invalid`Row ${row} is not valid CSV: a quote is never closed.`;
}

async function requireRowsWithinLimit(sheet: Sheet, limits: FileLimits): Promise<void> {
  let row = 0;
  for await (const _ of sheet()) {
    row += 1;
    requireRowWithinLimit(row, limits);
  }
}
