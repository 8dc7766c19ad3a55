import { MAX_IMPORT_BYTES, MAX_IMPORT_ROWS } from "../../../kernel/limits.ts";
import { invalid, type Refusal } from "../../../kernel/refusal.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import type { Settings } from "../../../kernel/settings.ts";
import type { Sheet } from "../sheet.ts";

/** Opens a file from its first byte, as often as it is called. */
export type Bytes = () => AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export interface OpenedFile {
  /** For people, such as "semicolon-separated text, Windows-1252". */
  readonly format: string;
  readonly isWorkbook: boolean;
  /** Text is one sheet with no name. Hidden sheets come last. */
  readonly sheets: readonly { readonly name: string; readonly rows: Sheet }[];
  /** Roughly how long the longest sheet is, for showing progress. */
  readonly estimatedRows?: number;
}

export interface FileLimits {
  readonly textBytes: number;
  readonly workbookBytes: number;
  /** What an xlsx may unpack to. Reading it takes several times as much memory. */
  readonly unpackedBytes: number;
  /** Under the header. */
  readonly rows: number;
  /** Rows times columns in a workbook, blank ones too. */
  readonly cells: number;
  /** What to do with a file that is too large. */
  readonly remedy: Sentence;
}

const MEGABYTE = 1024 * 1024;

/** An upload is held in a Worker, which has 128 MB. */
export const UPLOAD_LIMITS: FileLimits = {
  textBytes: 10 * MEGABYTE,
  workbookBytes: 2 * MEGABYTE,
  unpackedBytes: 12 * MEGABYTE,
  // Every chunk's queries count towards the 1,000 that D1 allows one request.
  rows: 50_000,
  cells: 5_000_000,
  remedy: say`Use "hotel-tools import", which takes more than an upload.`,
};

/** A local server has no limit on a request's queries. */
export function uploadLimitsOf({ DEPLOYMENT }: Settings): FileLimits {
  return DEPLOYMENT === "local" ? { ...UPLOAD_LIMITS, rows: MAX_IMPORT_ROWS } : UPLOAD_LIMITS;
}

export const CLI_LIMITS: FileLimits = {
  textBytes: MAX_IMPORT_BYTES,
  workbookBytes: MAX_IMPORT_BYTES,
  unpackedBytes: MAX_IMPORT_BYTES,
  rows: MAX_IMPORT_ROWS,
  cells: 100_000_000,
  remedy: say`Split it, or save a workbook as CSV.`,
};

/** Starts a workbook's cell that holds a true number, not a spelling of one. No real text keeps it. */
export const TYPED_NUMBER = "\uE000";

export function tooLarge(what: string, maxBytes: number, { remedy }: FileLimits): Refusal {
  return invalid`The ${what} is over the limit of ${maxBytes / MEGABYTE} MB. ${remedy}`;
}

/** Counts from the top, so it allows for the header. */
export function requireRowWithinLimit(row: number, { rows, remedy }: FileLimits): void {
  if (row <= rows + 1) return;
  const advice = rows < MAX_IMPORT_ROWS ? remedy : say`Split it.`;
  throw invalid`The file is over the limit of ${rows.toLocaleString("en")} rows. ${advice}`;
}
