// What a store writes its changes and conditions with.

import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { SQLiteAsyncDialect, type SQLiteInsertValue, type SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Change, GroupDatabase } from "./database.ts";

const dialect = new SQLiteAsyncDialect();

export function write(statement: SQLWrapper): Change {
  const query = dialect.sqlToQuery(statement.getSQL());
  return { kind: "write", sql: query.sql, params: query.params };
}

export function precondition(condition: SQL): Change {
  return { ...write(condition), kind: "precondition" };
}

/** Follows an UPDATE, since D1 does not fail a batch whose UPDATE matched nothing. */
export const ONE_ROW_CHANGED: Change = precondition(sql`changes() = 1`);

/** One bound parameter however long the list, as D1 allows only 100. */
export function isAmong(column: SQLWrapper, values: readonly (string | number)[]): SQL {
  return sql`${column} IN (SELECT value FROM json_each(${JSON.stringify(values)}))`;
}

/** No condition when the caller's grant covers every hotel. */
export function atHotels(column: SQLWrapper, properties: readonly string[] | null): SQL | undefined {
  return properties === null ? undefined : isAmong(column, properties);
}

/** Goes through only if no row has its key yet. */
export function insertNew<Table extends SQLiteTable>(
  { db }: GroupDatabase,
  table: Table,
  row: SQLiteInsertValue<Table>,
): Change[] {
  return [write(db.insert(table).values(row).onConflictDoNothing()), ONE_ROW_CHANGED];
}
