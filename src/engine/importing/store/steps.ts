// What is kept of an import so that it can be taken back, and the SQL that reads it.
import { and, eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import type { Change } from "../../store/database.ts";
import { write } from "../../store/sql.ts";
import { type Difference, MAX_CHUNK_CHARACTERS } from "../chunks.ts";
import type { Kind } from "../kind.ts";
import type { Values } from "../values.ts";

/** "marked" is a change to nothing but when a record was last seen. */
export type Action = "added" | "changed" | "marked";

/** One record: its group and key, and for a change the columns as they were and as they were written. */
export interface Entry {
  readonly at: readonly unknown[];
  readonly was?: Values;
  readonly now?: Values;
}

export interface Step {
  readonly action: Action;
  readonly entries: readonly Entry[];
}

/** Something that rests on imported records, and so keeps their import from being undone. */
export interface Dependent {
  /** Completes "It cannot be undone, because …". */
  readonly reason: string;
  readonly on: readonly Action[];
  /** A condition on the record's row in the kind's table. `since` is when the import began. */
  holds(since: string): SQL;
}

export function stepsOf(kind: Kind, groupId: string, { additions, amendments }: Difference): Step[] {
  const changes = amendments.map(({ before, changed }) => {
    const names = Object.keys(changed).filter((name) => name in kind.stored);
    const of = (record: Values): Values =>
      Object.fromEntries(names.map((name) => [name, record[name] ?? null]));
    return { at: addressOf(kind, groupId, before), was: of(before), now: of(changed) };
  });
  const added = additions.map((record) => ({ at: addressOf(kind, groupId, record) }));
  return [...inSteps("added", added), ...inSteps("changed", changes)];
}

/** Notes when these records were last in a file. null says that they are as fresh as their feed. */
export function planMarks(
  kind: Kind,
  groupId: string,
  records: readonly Values[],
  lastSeen: string | null,
): { steps: Step[]; changes: Change[] } {
  const entries = records.map((record) => ({
    at: addressOf(kind, groupId, record),
    was: { last_seen: record.last_seen ?? null },
    now: { last_seen: lastSeen },
  }));
  const steps = inSteps("marked", entries);
  return {
    steps,
    changes: steps.map((step) => setTo("now", kind, "marked", sql`${JSON.stringify(step.entries)}`)),
  };
}

/** `entries` gives a step's JSON. */
export function takeBack(kind: Kind, action: Action, entries: SQL): Change {
  if (action !== "added") return setTo("was", kind, action, entries);
  const columns = addressColumns(kind);
  const parts = sql.join(
    columns.map((_, place) => addressPart(place)),
    sql`, `,
  );
  return write(
    sql`DELETE FROM ${kind.table} WHERE ${columns} IN (SELECT ${parts} FROM json_each(${entries}) AS entry)`,
  );
}

/** Joins the kind's table to `json_each(…) AS entry`. */
export function isEntrysRow(kind: Kind): SQL | undefined {
  return and(...addressColumns(kind).map((column, place) => eq(column, addressPart(place))));
}

/** For a `Dependent`: the import changed this column of the record. */
export function wasChanged(name: string): SQL {
  return sql.raw(`entry.value -> '$.now.${name}' IS NOT NULL`);
}

export function changedAgain(kind: Kind): Dependent {
  const differences = Object.entries(kind.stored).map(
    ([name, column]) => sql`(${wasChanged(name)} AND ${column} IS NOT ${valueIn("now", name)})`,
  );
  return {
    reason: "a value that it wrote has been changed since",
    on: ["changed"],
    holds: () => sql.join(differences, sql` OR `),
  };
}

function setTo(side: "was" | "now", kind: Kind, action: Action, entries: SQL): Change {
  const columns = action === "marked" && kind.presence ? { last_seen: kind.presence.lastSeen } : kind.stored;
  const assignments = Object.entries(columns)
    .filter(([name]) => !kind.key.includes(name))
    .map(
      ([name, column]) =>
        sql`${sql.identifier(column.name)} = iif(${wasChanged(name)}, ${valueIn(side, name)}, ${column})`,
    );
  const { revision } = getTableColumns(kind.table);
  if (revision && action === "changed") assignments.push(sql`revision = ${revision} + 1`);
  return write(sql`UPDATE ${kind.table} SET ${sql.join(assignments, sql`, `)}
    FROM json_each(${entries}) AS entry WHERE ${isEntrysRow(kind)}`);
}

/** Earlier values can be far longer than the chunk that replaced them, and a step must fit in a row. */
function inSteps(action: Action, entries: readonly Entry[]): Step[] {
  let characters = 0;
  const parts = Map.groupBy(entries, (entry) => {
    characters += JSON.stringify(entry).length;
    return Math.floor(characters / MAX_CHUNK_CHARACTERS);
  });
  return [...parts.values()].map((part) => ({ action, entries: part }));
}

function addressOf(kind: Kind, groupId: string, record: Values): unknown[] {
  return [groupId, ...kind.key.map((name) => record[name])];
}

function addressColumns({ table, key, stored }: Kind): SQLiteColumn[] {
  return [table.groupId, ...key.map((name) => stored[name] as SQLiteColumn)];
}

function addressPart(place: number): SQL {
  return sql.raw(`entry.value ->> '$.at[${place}]'`);
}

// The name comes from the kind, never from a file.
function valueIn(side: "was" | "now", name: string): SQL {
  return sql.raw(`entry.value ->> '$.${side}.${name}'`);
}
