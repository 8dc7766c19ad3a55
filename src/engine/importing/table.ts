// Finds the table in a file: the sheet, and the header row under any titles.

import { invalid } from "../../kernel/refusal.ts";
import type { OpenedFile } from "./files/file.ts";
import { type Header, readableColumns, readHeader, requireKnownTargets } from "./header.ts";
import type { Kind } from "./kind.ts";
import { type Mapping, requireKnownColumns, withFixedValues } from "./mapping.ts";
import { isBlank, type Sheet } from "./sheet.ts";

export interface Table {
  readonly kind: Kind;
  readonly sheet: string;
  readonly isWorkbook: boolean;
  readonly rows: Sheet;
  readonly header: Header;
  readonly headerRow: number;
  readonly mapping: Mapping;
}

export interface TableChoice {
  /** The name of a workbook's sheet. */
  readonly sheet?: string | undefined;
  /** The mapping that holds if this row is the header. */
  mappingFor(titles: readonly string[]): Mapping;
}

const MAX_TITLE_ROWS = 50;
const MAX_TITLES = 1000;

/** The table that comes closest, which may lack columns. */
export async function findTable(
  kind: Kind,
  file: OpenedFile,
  { sheet, mappingFor }: TableChoice,
): Promise<Table> {
  const tables: Table[] = [];
  for (const { name, rows } of sheetsNamed(file, sheet)) {
    const found = await findHeader(kind, rows, mappingFor);
    if (found) tables.push({ kind, sheet: name, isWorkbook: file.isWorkbook, rows, ...found });
  }
  const [best] = tables.toSorted((one, other) => one.header.missing.length - other.header.missing.length);
  if (best === undefined) throw invalid`The file is empty. It needs at least a header row.`;
  const complete = tables.filter(({ header }) => header.missing.length === 0).map((table) => table.sheet);
  if (complete.length > 1) {
    throw invalid`Several sheets hold ${kind.name}: ${complete.join(", ")}. Name one with --sheet.`;
  }
  if (best.header.layout.wrongReport) throw invalid`${best.header.layout.wrongReport}`;
  requireKnownTargets(kind, best.mapping.map);
  requireKnownColumns(readableColumns(kind), best.mapping);
  return best;
}

function sheetsNamed({ sheets, isWorkbook }: OpenedFile, wanted: string | undefined): OpenedFile["sheets"] {
  if (wanted === undefined) return sheets;
  if (!isWorkbook) throw invalid`--sheet applies only to a workbook.`;
  const named = sheets.filter(({ name }) => name.trim().toLowerCase() === wanted.trim().toLowerCase());
  if (named.length > 0) return named;
  throw invalid`There is no sheet ${wanted}. Choose from: ${sheets.map(({ name }) => name).join(", ")}.`;
}

/** The first row that has every required column or shows a wrong report, or else the one that comes closest. */
async function findHeader(
  kind: Kind,
  rows: Sheet,
  mappingFor: TableChoice["mappingFor"],
): Promise<Pick<Table, "header" | "headerRow" | "mapping"> | undefined> {
  let best: Pick<Table, "header" | "headerRow" | "mapping"> | undefined;
  let headerRow = 0;
  let tried = 0;
  for await (const titles of rows()) {
    headerRow += 1;
    if (isBlank(titles)) continue;
    const mapping = mappingFor(titles.slice(0, MAX_TITLES));
    const header = withFixedValues(kind, readHeader(kind, titles.slice(0, MAX_TITLES), mapping.map), mapping);
    if (header.layout.wrongReport) return { header, headerRow, mapping };
    if (best === undefined || header.missing.length < best.header.missing.length)
      best = { header, headerRow, mapping };
    tried += 1;
    if (header.missing.length === 0 || tried > MAX_TITLE_ROWS) break;
  }
  return best;
}
