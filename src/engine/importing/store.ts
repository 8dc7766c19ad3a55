import { and, eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import type { Position } from "../../kernel/paging.ts";
import type { Change, GroupDatabase } from "../store/database.ts";
import { precondition, write } from "../store/sql.ts";
import type { Kind } from "./kind.ts";
import type { Amendment, Values } from "./values.ts";

/** One kind's records in bulk. However many there are, they travel as one JSON parameter. */
export class ImportedTable {
  readonly #database: GroupDatabase;
  readonly #kind: Kind;
  readonly #key: readonly (readonly [string, SQLiteColumn])[];
  /** Where a table has one, every amendment raises it, and goes through only on the revision that was read. */
  readonly #revision: SQLiteColumn | undefined;

  constructor(database: GroupDatabase, kind: Kind) {
    this.#database = database;
    this.#kind = kind;
    this.#key = kind.key.map((name) => [name, kind.stored[name] as SQLiteColumn]);
    this.#revision = getTableColumns(kind.table).revision;
  }

  changesAccess(amendments: readonly Amendment[]): boolean {
    return amendments.some((amendment) => this.#kind.changesAccess?.(amendment));
  }

  /** The stored records that have the keys of these. */
  async matching(records: readonly Values[]): Promise<Values[]> {
    const { table, stored, facts } = this.#kind;
    const revision = this.#revision;
    const rows = await this.#database.db
      .select({ ...stored, ...facts, ...(revision && { revision }) })
      .from(sentRows(records.map((record) => this.#addressOf(record))))
      // A cross join fixes the order: each key is sought, and the table is never walked.
      .crossJoin(table)
      .where(this.#isSentRow());
    return rows as Values[];
  }

  /** In the order of the key. */
  async page(after: Position | undefined, limit: number): Promise<Values[]> {
    const { table, stored } = this.#kind;
    const keyColumns = this.#key.map(([, column]) => column);
    const rows = await this.#database.db
      .select(stored)
      .from(table)
      .where(and(eq(table.groupId, this.#database.groupId), after && sql`${keyColumns} > ${after}`))
      .orderBy(...keyColumns)
      .limit(limit);
    return rows as Values[];
  }

  positionOf(record: Values): Position {
    return Object.values(this.#keyOf(record)).map(String);
  }

  /** Goes through only if none of them has been added meanwhile. */
  add(records: readonly Values[]): Change[] {
    if (records.length === 0) return [];
    const { table, stored } = this.#kind;
    const names = [table.groupId, ...Object.values(stored)].map(nameOf);
    const values = sql.join(Object.keys(stored).map(sent), sql`, `);
    // SQLite needs the WHERE to tell an upsert's ON from a join's.
    const insert = sql`INSERT INTO ${table} ${names} SELECT ${this.#database.groupId}, ${values}
      FROM ${sentRows(records)} WHERE true ON CONFLICT DO NOTHING`;
    return [write(insert), rowsChanged(records.length)];
  }

  /** Writes only the columns that changed. */
  amend(amendments: readonly Amendment[]): Change[] {
    if (amendments.length === 0) return [];
    const { table, stored, key, requires } = this.#kind;
    const revision = this.#revision;
    const rows = amendments.map(({ before, changed }) => ({
      ...changed,
      ...this.#addressOf(before),
      revision: before.revision ?? null,
    }));
    const assignments = Object.entries(stored)
      .filter(([name]) => !key.includes(name))
      .map(([name, column]) => sql`${nameOf(column)} = iif(${isSent(name)}, ${sent(name)}, ${column})`);
    if (revision) assignments.push(sql`${nameOf(revision)} = ${revision} + 1`);
    const update = sql`UPDATE ${table} SET ${sql.join(assignments, sql`, `)} FROM ${sentRows(rows)}
      WHERE ${and(this.#isSentRow(), revision && eq(revision, sent("revision")))}`;
    const required = requires?.(this.#database.groupId, amendments).map(precondition) ?? [];
    return [...required, write(update), rowsChanged(rows.length)];
  }

  #keyOf(record: Values): Values {
    return Object.fromEntries(this.#kind.key.map((name) => [name, record[name] ?? null]));
  }

  #addressOf(record: Values): Values {
    return { ...this.#keyOf(record), group: this.#database.groupId };
  }

  /** The group comes with each row. Given it as a constant, SQLite walks the whole group for an UPDATE. */
  #isSentRow(): SQL | undefined {
    const sameKey = this.#key.map(([name, column]) => eq(column, sent(name)));
    return and(eq(this.#kind.table.groupId, sent("group")), ...sameKey);
  }
}

function sentRows(rows: readonly Values[]): SQL {
  return sql`json_each(${JSON.stringify(rows)}) AS sent`;
}

// The names in these two come from the kind, never from a file.
function sent(name: string): SQL {
  return sql.raw(`sent.value ->> '${name}'`);
}

function isSent(name: string): SQL {
  return sql.raw(`sent.value -> '${name}' IS NOT NULL`);
}

function nameOf(column: SQLiteColumn): SQL {
  return sql`${sql.identifier(column.name)}`;
}

function rowsChanged(count: number): Change {
  return precondition(sql`changes() = ${count}`);
}
