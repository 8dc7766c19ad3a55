import { type Cells, writeRecord } from "../../../engine/importing/records.ts";
import { ImportedTable } from "../../../engine/importing/store.ts";
import { type Administration, perform } from "../../../engine/pipeline/operation.ts";
import type { KnownKind } from "../../../importing/kinds/index.ts";
import { decodeCursor, encodeCursor } from "../../../kernel/paging.ts";
import { importHotelsOf, withCurrency } from "./imports.ts";

const RECORDS_PER_PAGE = 1000;

export interface ExportPage {
  readonly records: readonly Cells[];
  readonly nextCursor: string | null;
}

export function exportPage(admin: Administration, kind: KnownKind, cursor?: string): Promise<ExportPage> {
  return perform(admin, "export", { kind: kind.name, cursor }, async ({ database, note }) => {
    note({ target: kind.name });
    const table = new ImportedTable(database, kind.name);
    const after = cursor === undefined ? undefined : decodeCursor(cursor, kind.key.length);
    const [stored, hotels] = await Promise.all([
      table.page(after, RECORDS_PER_PAGE),
      importHotelsOf(database),
    ]);
    note({ count: stored.length });
    const last = stored[RECORDS_PER_PAGE - 1];
    const records = stored.map((record) => writeRecord(kind, withCurrency(record, hotels), hotels));
    return { result: { records, nextCursor: last ? encodeCursor(table.positionOf(last)) : null } };
  });
}
