// Writes CSV. Reading is in files/.
import { stringify } from "csv-stringify/sync";
import type { Kind } from "./kind.ts";
import type { Cells } from "./records.ts";
import { escapeFormula } from "./sheet.ts";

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
