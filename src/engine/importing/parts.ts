// A record is not always one row: a row may hold several, and several rows may add up to one.
import { type Kind, keyOf } from "./kind.ts";
import type { TableRow } from "./rows.ts";
import type { Values } from "./values.ts";

/** The records that are still being added up, by key, each with its first row. */
export type Sums = Map<string, { readonly row: number; readonly record: Values }>;

export function splitRow({ split }: Kind, row: TableRow): TableRow[] {
  return split === undefined || row.fault ? [row] : split(row.cells).map((cells) => ({ ...row, cells }));
}

/** What tells a part from the others of its record. Two rows that agree in it are duplicates. */
export function partOf({ summedOver }: Kind, { cells }: TableRow): string {
  return summedOver ? JSON.stringify(summedOver.map((name) => cells[name])) : "";
}

export function addPart(sums: Sums, kind: Kind, row: number, record: Values): void {
  const [key, amount = ""] = [keyOf(kind, record), kind.mainAmount];
  const earlier = sums.get(key);
  const sum = Number(earlier?.record[amount] ?? 0) + Number(record[amount]);
  sums.set(key, { row: earlier?.row ?? row, record: { ...record, [amount]: sum } });
}
