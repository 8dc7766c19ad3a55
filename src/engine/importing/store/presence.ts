// Where else a record is, and which records a complete file should hold.
import { and, between, eq, gt, ne, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import type { GroupDatabase } from "../../store/database.ts";
import { isAmong } from "../../store/sql.ts";
import type { Kind, Presence } from "../kind.ts";
import type { Values } from "../values.ts";

export interface Span {
  readonly property: string;
  readonly from: string;
  readonly to: string;
}

/** By hotel, how many of these records are at one of those hotels that is not their own. */
export async function countElsewhere(
  { db, groupId }: GroupDatabase,
  kind: Kind,
  records: readonly Values[],
  hotels: readonly string[],
): Promise<Record<string, number>> {
  if (!kind.presence || records.length === 0 || hotels.length < 2) return {};
  const names = [kind.presence.id, ...kind.presence.alike];
  const sent = JSON.stringify(records.map((record) => [...names, "property"].map((name) => record[name])));
  const hotel = columnOf(kind, "property");
  // The unary plus leaves SQLite only the id to seek by.
  const where = and(
    eq(kind.table.groupId, groupId),
    ...names.map(
      (name, place) =>
        sql`${sql.raw(place > 0 ? "+" : "")}${columnOf(kind, name)} = sent.value ->> ${sql.raw(String(place))}`,
    ),
    ne(hotel, sql`sent.value ->> '$[#-1]'`),
    isAmong(sql`+${hotel}`, hotels),
  );
  const counts = await db.values<[string, number]>(
    sql`SELECT ${hotel}, count(*) FROM json_each(${sent}) AS sent CROSS JOIN ${kind.table} WHERE ${where} GROUP BY +${hotel}`,
  );
  return Object.fromEntries(counts);
}

/** Our id and a file's id for each, in the order of ours. */
export function expectedIn(
  { db, groupId }: GroupDatabase,
  kind: Kind & { readonly presence: Presence },
  { property, from, to }: Span,
  after: string,
  limit: number,
): Promise<[string, string][]> {
  const id = columnOf(kind, kind.presence.id);
  const idInFile = kind.idInFile ?? id;
  const where = and(
    eq(kind.table.groupId, groupId),
    gt(id, after),
    sql`+${columnOf(kind, "property")} = ${property}`,
    between(sql`+${columnOf(kind, kind.presence.date)}`, from, to),
    kind.presence.isExpected,
    sql`${idInFile} IS NOT NULL`,
  );
  return db.values(
    sql`SELECT ${id}, ${idInFile} AS id_in_file FROM ${kind.table} WHERE ${where} ORDER BY ${id} LIMIT ${limit}`,
  );
}

function columnOf(kind: Kind, name: string): SQLiteColumn {
  return kind.stored[name] as SQLiteColumn;
}
