// What every type of file comes down to: rows of text under a header.
import { invalid } from "../domain/refusal.ts";
import type { Kind } from "./kind.ts";
import type { Cells } from "./records.ts";

/** Gives every row from the top, blank ones too, as often as it is called. */
export type Sheet = () => AsyncIterable<readonly string[]> | Iterable<readonly string[]>;

export interface Header {
  /** The column at each position, or undefined where it is ignored. */
  readonly columns: readonly (string | undefined)[];
  readonly ignored: readonly string[];
}

// Apostrophes count too, so that text which already starts with one comes back as it was.
const FORMULA = /^'*[=+\-@]/;

export function escapeFormula(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

function unescapeFormula(text: string): string {
  return text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text;
}

export function isBlank(row: readonly string[]): boolean {
  return row.every((cell) => cell.trim() === "");
}

export function readHeader(kind: Kind, titles: readonly string[]): Header {
  const declared = Object.entries(kind.columns);
  const spellings = new Map(
    declared.flatMap(([name, { aliases = [] }]) => [name, ...aliases].map((title) => [fold(title), name])),
  );
  const columns = titles.map((title) => spellings.get(fold(title)));
  const missing = declared.filter(([name, { required }]) => required && !columns.includes(name));
  if (missing.length > 0) {
    const names = missing.map(([name]) => name).join(", ");
    throw invalid`The header has no column ${names}. "hotel-tools import ${kind.name} --template" prints the columns.`;
  }
  const repeated = columns.find((name, position) => name && columns.indexOf(name) !== position);
  if (repeated) throw invalid`The header has two columns for ${repeated}. Remove one.`;
  return { columns, ignored: titles.filter((title, position) => !columns[position] && title.trim()) };
}

export function cellsOf(kind: Kind, { columns }: Header, row: readonly string[]): Cells {
  // A short row may have been cut off, and a long one has slipped sideways: neither can be trusted.
  if (row.length < columns.length || !isBlank(row.slice(columns.length))) {
    throw invalid`has ${row.length} cells where the header has ${columns.length}`;
  }
  const cells: Record<string, string> = {};
  for (const [position, name] of columns.entries()) {
    const text = row[position] ?? "";
    if (name !== undefined) cells[name] = kind.columns[name]?.type.isText ? unescapeFormula(text) : text;
  }
  return cells;
}

function fold(title: string): string {
  return title.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}
