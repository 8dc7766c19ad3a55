import { getTableColumns, type SQL, sql } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";

/** Selects a table's whole row as one JSON value, which D1 carries faster than twenty columns. It may have 32, and no blob. */
export function asOneColumn<Table extends SQLiteTable>(table: Table): SQL<Table["$inferSelect"]> {
  const columns = Object.entries(getTableColumns(table));
  return sql`json_array(${sql.join(Object.values(getTableColumns(table)), sql`, `)})`.mapWith(
    (json: string) => {
      const values: unknown[] = JSON.parse(json);
      const row: Record<string, unknown> = {};
      for (const [at, [name, column]] of columns.entries())
        row[name] = values[at] === null ? null : column.mapFromDriverValue(values[at]);
      return row;
    },
  );
}
