import { and, asc, desc, not, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import {
  decodeCursor,
  encodeCursor,
  MAX_COUNTED,
  type Page,
  type PageRequest,
  type Position,
} from "../../kernel/paging.ts";
import type { GroupDatabase } from "./database.ts";

export interface Listing<Row> {
  /** What `where` filters, for counting. */
  readonly table: SQLiteTable;
  readonly where: SQL | undefined;
  /** Columns that are never null and together name one row. */
  readonly sortBy: readonly SQLWrapper[];
  readonly direction: "asc" | "desc";
  positionOf(row: Row): Position;
  read(where: SQL | undefined, orderBy: SQL[], limit: number): Promise<Row[]>;
}

/** Pages by position and not by offset, so that rows added meanwhile cause no repeats or gaps. */
export async function readPage<Row>(
  database: GroupDatabase,
  listing: Listing<Row>,
  { limit, cursor }: PageRequest,
): Promise<Page<Row>> {
  const orderBy = listing.sortBy.map(listing.direction === "asc" ? asc : desc);
  const where = cursor === undefined ? listing.where : and(listing.where, after(listing, cursor));
  const rows = await listing.read(where, orderBy, limit + 1);
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  const isWholeList = cursor === undefined && last === undefined;
  const counted = isWholeList ? rows.length : await countUpTo(database, listing, MAX_COUNTED + 1);
  return {
    items: rows.slice(0, limit),
    nextCursor: last === undefined ? null : encodeCursor(listing.positionOf(last)),
    totalCount: Math.min(counted, MAX_COUNTED),
    countStopped: counted > MAX_COUNTED,
  };
}

/** The cursor of the page before this one: "" if that is the first page, and null if there is none. */
export async function previousCursor<Row>(
  listing: Listing<Row>,
  { limit, cursor }: PageRequest,
): Promise<string | null> {
  if (cursor === undefined) return null;
  const backwards = listing.sortBy.map(listing.direction === "asc" ? desc : asc);
  const rows = await listing.read(and(listing.where, not(after(listing, cursor))), backwards, limit + 1);
  if (rows.length === 0) return null;
  const before = rows[limit];
  return before === undefined ? "" : encodeCursor(listing.positionOf(before));
}

function after<Row>({ sortBy, direction }: Listing<Row>, cursor: string): SQL {
  const position = decodeCursor(cursor, sortBy.length);
  return sql`${sortBy} ${sql.raw(direction === "asc" ? ">" : "<")} ${position}`;
}

export async function countUpTo(
  { db }: GroupDatabase,
  { table, where }: { table: SQLiteTable; where: SQL | undefined },
  most: number,
): Promise<number> {
  const matches = db.select({ one: sql`1` }).from(table).where(where).limit(most).as("matches");
  const [row] = await db.select({ count: sql<number>`count(*)` }).from(matches);
  return row?.count ?? 0;
}
