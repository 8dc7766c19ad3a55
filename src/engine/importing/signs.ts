import { rowsOf } from "./rows.ts";
import type { Table } from "./table.ts";

const NEGATIVE = /[-−–(].*\d|\d\s*[-−–]/;

/** Whether any main amount is negative. Only a kind that asks is read for it. */
export async function showsSigns(table: Table): Promise<boolean> {
  const { asksForSigns, mainAmount = "" } = table.kind;
  if (!asksForSigns) return false;
  for await (const { cells, skipped } of rowsOf(table)) {
    if (!skipped && NEGATIVE.test(cells[mainAmount] ?? "")) return true;
  }
  return false;
}
