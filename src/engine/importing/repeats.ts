// Some programs print a record once for each of its notes, and not always on neighbouring rows.
import { foldValue } from "./mapping.ts";
import { rowsOf, type TableRow } from "./rows.ts";
import { type DateOrder, dateReadings } from "./spellings/dates.ts";
import type { Table } from "./table.ts";

type MeaningOf = (column: string, text: string | undefined) => string;

/** Holds a record only from its first row to its last. Rows that disagree stay apart, as duplicates. */
export async function* mergedRowsOf(
  table: Table,
  column: string,
  order: DateOrder | undefined,
): AsyncIterable<TableRow> {
  // One file may spell the same day or name in two ways.
  const meaningOf: MeaningOf = (name, text = "") => {
    const isDate = table.kind.columns[name]?.type.notation === "date";
    return (isDate && dateReadings(text)?.[order ?? "dmy"]) || foldValue(text);
  };
  const keyIn = (cells: TableRow["cells"]): string =>
    JSON.stringify(table.kind.key.map((name) => meaningOf(name, cells[name])));
  const lastRows = new Map<string, number>();
  for await (const { row, cells, skipped, fault } of rowsOf(table)) {
    if (!skipped && !fault) lastRows.set(keyIn(cells), row);
  }
  const open = new Map<string, TableRow[]>();
  for await (const current of rowsOf(table)) {
    if (current.skipped || current.fault) {
      yield current;
      continue;
    }
    const key = keyIn(current.cells);
    const rows = open.get(key) ?? [];
    rows.push(current);
    open.set(key, rows);
    if (lastRows.get(key) !== current.row) continue;
    open.delete(key);
    yield* merge(rows, column, meaningOf);
  }
}

function merge([first, ...others]: readonly TableRow[], column: string, meaningOf: MeaningOf): TableRow[] {
  if (first === undefined) return [];
  const agrees = ({ cells }: TableRow): boolean =>
    Object.entries(cells).every(
      ([name, text]) =>
        name === column || text === "" || meaningOf(name, text) === meaningOf(name, first.cells[name]),
    );
  const lines = new Set([first, ...others.filter(agrees)].map(({ cells }) => cells[column]).filter(Boolean));
  const cells = column in first.cells ? { ...first.cells, [column]: [...lines].join("\n") } : first.cells;
  return [
    { ...first, cells },
    ...others.filter(agrees).map((row) => ({ ...row, skipped: "repeated row" })),
    ...merge(
      others.filter((row) => !agrees(row)),
      column,
      meaningOf,
    ),
  ];
}
