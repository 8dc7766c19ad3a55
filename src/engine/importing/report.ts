import { invalid, Refusal } from "../../kernel/refusal.ts";
import type { MappingReport } from "./remembered.ts";

export interface Remark {
  /** As a spreadsheet shows it: the top row is row 1. */
  readonly row: number;
  readonly reason: string;
}

export interface Tally {
  created: number;
  updated: number;
  unchanged: number;
  rejected: Remark[];
  warnings: Remark[];
}

/** How the file was understood. */
export interface SourceReport {
  readonly format: string;
  /** Whose export the header looks like. */
  readonly layout: string;
  /** Null for a text file. */
  readonly sheet: string | null;
  readonly header_row: number;
  /** Our column, by the file's header. */
  readonly columns_used: Readonly<Record<string, string>>;
  /** Headers that name no column. Their cells are never stored. */
  readonly ignored_columns: readonly string[];
  /** Null when none was given and no date depended on it. */
  readonly date_order: "dmy" | "mdy" | null;
}

export interface ImportReport extends Tally, SourceReport, MappingReport {
  /** The rows that hold no record, counted by cause. */
  readonly skipped: Readonly<Record<string, number>>;
  /** The main amount of the rows that could be read, summed by currency: `{"EUR": "609.50"}`. */
  readonly control_totals: Readonly<Record<string, string>>;
  /** Set when rejected rows stop the import. */
  readonly error?: { readonly code: "invalid"; readonly message: string };
}

export function emptyTally(): Tally {
  return { created: 0, updated: 0, unchanged: 0, rejected: [], warnings: [] };
}

export function addTo(total: Tally, part: Tally): void {
  total.created += part.created;
  total.updated += part.updated;
  total.unchanged += part.unchanged;
  total.rejected.push(...part.rejected);
  total.warnings.push(...part.warnings);
}

/** Runs one row's work. A Refusal rejects that row and no other. */
export function orReject<Result>(tally: Tally, row: number, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tally.rejected.push({ row, reason: error.message });
    return undefined;
  }
}

/** Notes the row of each key, and refuses a key that an earlier row had. */
export function claimKey(rowsByKey: Map<string, number>, key: string, row: number): void {
  const earlier = rowsByKey.get(key);
  if (earlier !== undefined) throw invalid`duplicate: row ${earlier} has the same id`;
  rowsByKey.set(key, row);
}

/** "2 created, 0 updated, 5 unchanged, 1 rejected" */
export function describeTally({ created, updated, unchanged, rejected }: Tally): string {
  return `${created} created, ${updated} updated, ${unchanged} unchanged, ${rejected.length} rejected`;
}
