import type { Cells } from "../../engine/importing/records.ts";
import type { Requester } from "../../engine/pipeline/operation.ts";
import { importSheet } from "../../features/imports/index.ts";
import { conflict } from "../../kernel/refusal.ts";

/** The demo comes in through the importer, like any group's data. */
export async function load(requester: Requester, kind: string, records: readonly Cells[]): Promise<void> {
  if (records.length === 0) return;
  const header = [...new Set(records.flatMap(Object.keys))];
  const rows = records.map((cells) => header.map((name) => String(cells[name] ?? "")));
  const report = await importSheet(
    { ...requester, isDemoData: true },
    kind,
    { format: "csv", isWorkbook: false, sheets: [{ name: kind, rows: () => [header, ...rows] }] },
    {},
  );
  const [rejected] = report.rejected;
  if (rejected) throw conflict`Row ${rejected.row} of the demo's ${kind} was rejected: ${rejected.reason}.`;
}
