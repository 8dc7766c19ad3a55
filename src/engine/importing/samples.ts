// A look at a table's cells, for someone who has to say what they mean.
import { Refusal } from "../../kernel/refusal.ts";
import { TYPED_NUMBER } from "./files/file.ts";
import { columnOf } from "./kind.ts";
import { choicesOf, foldValue } from "./mapping.ts";
import { rowsOf } from "./rows.ts";
import { isBlank } from "./sheet.ts";
import type { Table } from "./table.ts";
import { inOurWords } from "./translate.ts";

export interface UnknownWord {
  readonly column: string;
  readonly word: string;
}

const SAMPLE_ROWS = 20;
const MAX_UNKNOWN_WORDS = 30;

/** The first rows under the header, with every cell. They may hold card numbers, and are never stored. */
export async function sampleRows({ rows, headerRow, header }: Table): Promise<string[][]> {
  const samples: string[][] = [];
  let row = 0;
  for await (const texts of rows()) {
    row += 1;
    if (row <= headerRow || isBlank(texts)) continue;
    const cells = texts.slice(0, Math.max(header.titles.length, 100));
    if (samples.push(cells.map((text) => text.replace(TYPED_NUMBER, "").trim())) === SAMPLE_ROWS) break;
  }
  return samples;
}

/** The words in columns of fixed choices that mean nothing until someone maps them. */
export async function unknownWords(table: Table): Promise<UnknownWord[]> {
  const { kind, header, mapping } = table;
  const columns = [...header.places.keys()].filter((name) => choicesOf(kind, name) && !(name in mapping.set));
  const found = new Map<string, UnknownWord>();
  if (columns.length === 0) return [];
  for await (const { cells, skipped, fault } of rowsOf(table)) {
    if (skipped || fault) continue;
    for (const column of columns) {
      const word = cells[column] ?? "";
      if (!isKnown(table, column, word)) found.set(`${column}:${foldValue(word)}`, { column, word });
    }
    if (found.size >= MAX_UNKNOWN_WORDS) break;
  }
  return [...found.values()];
}

export function isKnown(table: Table, column: string, word: string): boolean {
  const ours = inOurWords(table, { [column]: word })[column];
  try {
    if (ours) columnOf(table.kind, column)?.type.read(ours, { currency: "" });
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}
