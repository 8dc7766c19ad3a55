import { stringify } from "csv-stringify/sync";
import type { Context } from "hono";
import { escapeFormula } from "../importing/sheet.ts";

type Cell = string | number | boolean | null;

/** It starts like a formula, and is a number. */
const NEGATIVE_AMOUNT = /^-\d+(\.\d+)?$/;

/** A tool's row as cells. Money becomes a plain number and a `currency` column, so that a spreadsheet can add it. */
function cellsOf(row: object): Record<string, Cell> {
  const cells = Object.entries(row).flatMap(([name, value]) => {
    if (Array.isArray(value)) return [[name, value.join(" ")]];
    if (value === null || typeof value !== "object") return [[name, value]];
    return Object.entries({ [name]: value.amount, currency: value.currency });
  });
  return Object.fromEntries(cells);
}

/** `columns` gives a file with no rows its header. */
export function csvDownload(
  c: Context,
  name: string,
  rows: readonly object[],
  columns?: readonly string[],
): Response {
  const csv = stringify(rows.map(cellsOf), {
    header: true,
    ...(columns && { columns: [...columns] }),
    // Without the mark, Excel misreads accents in names.
    bom: true,
    quoted_match: /[\r\n;\t]/,
    cast: { string: (text) => (NEGATIVE_AMOUNT.test(text) ? text : escapeFormula(text.trimStart())) },
  });
  return c.body(csv, 200, {
    "Content-Type": "text/csv; charset=utf-8",
    "Content-Disposition": `attachment; filename="${name}.csv"`,
  });
}
