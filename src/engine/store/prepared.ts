import { fillPlaceholders, type Query } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import type { GroupDatabase } from "./database.ts";

const MAX_KEPT = 2000;
const kept = new WeakMap<GroupDatabase["db"], LRUCache<string, object>>();

/**
 * Builds a statement once, since drizzle takes longer to write a wide query than D1 takes to run it.
 * `shape` must hold all that `build` depends on, apart from the group and its placeholders.
 */
export function preparedOnce<Statement extends object>(
  { db, groupId }: GroupDatabase,
  shape: readonly unknown[],
  build: () => Statement,
): Statement {
  const statements = kept.get(db) ?? new LRUCache<string, object>({ max: MAX_KEPT });
  kept.set(db, statements);
  const key = JSON.stringify([groupId, shape]);
  if (!statements.has(key)) statements.set(key, build());
  return statements.get(key) as Statement;
}

export interface Prepared<Row> {
  all(values?: Readonly<Record<string, unknown>>): Promise<Row[]>;
  getQuery(): Query;
  mapResult(rows: unknown, isFromBatch: boolean): unknown;
}

/** Runs a select as a `SmallRead`. Give each column a name of its own: a batch gives rows as objects, in which equal names collapse. */
export async function readSmall<Row>(
  database: GroupDatabase,
  statement: Prepared<Row>,
  values: Readonly<Record<string, unknown>>,
): Promise<Row[]> {
  const { sql, params } = statement.getQuery();
  const results = await database.readSmall({ sql, params: fillPlaceholders(params, values) });
  return statement.mapResult({ results }, true) as Row[];
}
