import { DrizzleQueryError, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { type DrizzleD1Database, drizzle } from "drizzle-orm/d1";
import { SQLiteAsyncDialect } from "drizzle-orm/sqlite-core";

/** The database that holds one group. Only `store/` looks inside. */
export interface GroupDatabase {
  readonly groupId: string;
  readonly d1: D1Database;
  readonly db: DrizzleD1Database;
}

const builders = new WeakMap<D1Database, DrizzleD1Database>();

/** Every group shares one database today. To give a large group its own, change only this. */
export function databaseOf(d1: D1Database, groupId: string): GroupDatabase {
  const db = builders.get(d1) ?? drizzle(d1);
  builders.set(d1, db);
  return { groupId, d1, db };
}

/**
 * One step of a commit, as plain data that can travel to the ledger: a write, or a condition that
 * must hold at that point for the commit to go through.
 */
export interface Change {
  readonly kind: "write" | "precondition";
  readonly sql: string;
  readonly params: readonly unknown[];
}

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

export function isStoreFailure(error: unknown): error is Error {
  return error instanceof DrizzleQueryError || (error instanceof Error && error.message.startsWith("D1_"));
}

/** What may be logged of an error. drizzle's own message lists the parameters, which can be personal. */
export function loggable(error: unknown): string {
  if (error instanceof DrizzleQueryError) return String(error.cause);
  return error instanceof Error ? (error.stack ?? error.message) : String(error);
}
