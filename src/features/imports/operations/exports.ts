import { z } from "zod";
import { kindNamed } from "../../../engine/importing/define.ts";
import { writeRecord } from "../../../engine/importing/records.ts";
import { ImportedTable } from "../../../engine/importing/store.ts";
import { ADMINS, defineOperation } from "../../../engine/pipeline/operation.ts";
import { decodeCursor, encodeCursor } from "../../../kernel/paging.ts";
import { withCurrency } from "../rows.ts";
import { importHotelsOf } from "./open.ts";

const RECORDS_PER_PAGE = 1000;

export const exportPage = defineOperation({
  name: "export",
  who: ADMINS,
  route: "GET /exports/:kind",
  input: { kind: z.string(), cursor: z.string().optional() },
  async run({ kind: name, cursor }, { services, database, note }) {
    const kind = kindNamed(services.features, name);
    note({ target: kind.name });
    const table = new ImportedTable(database, kind);
    const after = cursor === undefined ? undefined : decodeCursor(cursor, kind.key.length);
    const [stored, hotels] = await Promise.all([
      table.page(after, RECORDS_PER_PAGE),
      importHotelsOf(database),
    ]);
    note({ count: stored.length });
    const last = stored[RECORDS_PER_PAGE - 1];
    const records = stored.map((record) => writeRecord(kind, withCurrency(record, hotels), hotels));
    return {
      result: { [kind.name]: records, next_cursor: last ? encodeCursor(table.positionOf(last)) : null },
    };
  },
});
