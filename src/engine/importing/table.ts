// Finds the table in a file: the sheet, and the header row under any titles.
import { invalid } from "../../kernel/refusal.ts";
import type { ColumnMap } from "./column-map.ts";
import type { OpenedFile } from "./files/file.ts";
import { foldTitle, type Header, readHeader, requireKnownTargets } from "./header.ts";
import type { Kind } from "./kind.ts";
import { isBlank, type Sheet } from "./sheet.ts";

export interface Table {
  readonly kind: Kind;
  readonly sheet: string;
  readonly isWorkbook: boolean;
  readonly rows: Sheet;
  readonly header: Header;
  readonly headerRow: number;
}

export interface TableChoice {
  /** The name of a workbook's sheet. */
  readonly sheet?: string | undefined;
  readonly map?: ColumnMap | undefined;
}

const MAX_TITLE_ROWS = 50;
const MAX_TITLES = 1000;

export async function findTable(
  kind: Kind,
  file: OpenedFile,
  { sheet, map = {} }: TableChoice,
): Promise<Table> {
  requireKnownTargets(kind, map);
  const tables: Table[] = [];
  for (const { name, rows } of sheetsNamed(file, sheet)) {
    const found = await findHeader(kind, rows, map);
    if (found) tables.push({ kind, sheet: name, isWorkbook: file.isWorkbook, rows, ...found });
  }
  const [best] = tables.toSorted((one, other) => one.header.missing.length - other.header.missing.length);
  if (best === undefined) throw invalid`The file is empty. It needs at least a header row.`;
  const complete = tables.filter(({ header }) => header.missing.length === 0).map((table) => table.sheet);
  if (complete.length > 1) {
    throw invalid`Several sheets hold ${kind.name}: ${complete.join(", ")}. Name one with --sheet.`;
  }
  if (best.header.layout.wrongReport) throw invalid`${best.header.layout.wrongReport}`;
  requireUsable(best, map);
  return best;
}

function sheetsNamed({ sheets, isWorkbook }: OpenedFile, wanted: string | undefined): OpenedFile["sheets"] {
  if (wanted === undefined) return sheets;
  if (!isWorkbook) throw invalid`--sheet applies only to a workbook.`;
  const named = sheets.filter(({ name }) => name.trim().toLowerCase() === wanted.trim().toLowerCase());
  if (named.length > 0) return named;
  throw invalid`There is no sheet ${wanted}. Choose from: ${sheets.map(({ name }) => name).join(", ")}.`;
}

/** The first row that has every required column, or else the one that comes closest. */
async function findHeader(
  kind: Kind,
  rows: Sheet,
  map: ColumnMap,
): Promise<Pick<Table, "header" | "headerRow"> | undefined> {
  let best: Pick<Table, "header" | "headerRow"> | undefined;
  let headerRow = 0;
  let tried = 0;
  for await (const titles of rows()) {
    headerRow += 1;
    if (isBlank(titles)) continue;
    const header = readHeader(kind, titles.slice(0, MAX_TITLES), map);
    if (best === undefined || header.missing.length < best.header.missing.length)
      best = { header, headerRow };
    tried += 1;
    if (header.missing.length === 0 || tried > MAX_TITLE_ROWS) break;
  }
  return best;
}

function requireUsable({ kind, header }: Table, map: ColumnMap): void {
  const [missing] = header.missing;
  if (missing !== undefined) {
    throw invalid`The header has no column ${header.missing.join(", ")}. Name yours with --map "Their column=${missing}". "hotel-tools import ${kind.name} --template" prints the columns.`;
  }
  const titles = header.titles.map(foldTitle);
  const absent = Object.keys(map).find((theirs) => !titles.includes(foldTitle(theirs)));
  if (absent !== undefined) throw invalid`--map: the header has no column ${absent}.`;
  const [contested] = header.contested;
  if (contested !== undefined) {
    throw invalid`The header has two columns for ${contested}. Remove one, or choose with --map.`;
  }
}
