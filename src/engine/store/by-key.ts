import { type Column, type Query, type SQL, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import type { GroupDatabase } from "./database.ts";

export interface Prepared<Row> {
  all(): Promise<Row[]>;
  getQuery(): Query;
  mapResult(rows: unknown, isFromBatch: boolean): unknown;
}

export interface KeyedSelect<Row> {
  /** The select must give this column, which an index must lead to. */
  readonly key: Column;
  /** All that `build` depends on, apart from the group. */
  readonly shape: readonly unknown[];
  /** Give each column a name of its own: a batch gives rows as objects, in which equal names collapse. */
  build(hasKey: SQL): Prepared<Row>;
}

const MAX_KEPT = 2000;
const kept = new WeakMap<GroupDatabase["db"], LRUCache<string, Prepared<unknown>>>();

/** Reads the rows of a few keys as a `SmallRead`. */
export async function readByKey<Row>(
  database: GroupDatabase,
  select: KeyedSelect<Row>,
  keys: readonly string[],
): Promise<Row[]> {
  const statement = preparedOnce(database, select);
  const results = await database.readSmall({ query: statement.getQuery(), keyName: select.key.name, keys });
  return statement.mapResult({ results }, true) as Row[];
}

/** drizzle takes longer to write a wide query than D1 takes to run it. */
function preparedOnce({ db, groupId }: GroupDatabase, select: KeyedSelect<unknown>): Prepared<unknown> {
  const statements = kept.get(db) ?? new LRUCache<string, Prepared<unknown>>({ max: MAX_KEPT });
  kept.set(db, statements);
  const name = JSON.stringify([groupId, select.shape]);
  const statement =
    statements.get(name) ??
    select.build(sql`${select.key} IN (SELECT value FROM json_each(${sql.placeholder("keys")}))`);
  statements.set(name, statement);
  return statement;
}
