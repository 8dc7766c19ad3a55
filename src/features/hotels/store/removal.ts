import { and, eq, type SQL, sql } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Change, GroupDatabase } from "../../../engine/store/database.ts";
import { ONE_ROW_CHANGED, precondition, write } from "../../../engine/store/sql.ts";
import { type GroupTable, outlineOf, rulesOf } from "../../../engine/store/table.ts";
import { feeds, properties } from "../schema.ts";

/** What goes with the hotel. A row in any other table keeps it. */
const ITS_OWN: readonly SQLiteTable[] = [properties, feeds];

/** One hotel's removal. It is given every feature's tables, so that a new one cannot be forgotten. */
export class HotelRemoval {
  readonly #database: GroupDatabase;
  readonly #propertyId: string;
  readonly #uses: readonly { name: string; exists: SQL }[];

  constructor(database: GroupDatabase, propertyId: string, tables: readonly SQLiteTable[]) {
    this.#database = database;
    this.#propertyId = propertyId;
    this.#uses = tables.flatMap((table) => {
      const isItsRow = ITS_OWN.includes(table) ? undefined : namesHotel(table, propertyId);
      if (isItsRow === undefined) return [];
      const where = and(eq((table as GroupTable).groupId, database.groupId), isItsRow);
      return { name: outlineOf(table).name, exists: sql`EXISTS (SELECT 1 FROM ${table} WHERE ${where})` };
    });
  }

  /** The names of the tables that still have a row of the hotel's. */
  async obstacles(): Promise<string[]> {
    const found = await Promise.all(
      this.#uses.map(({ exists }) => this.#database.db.all(sql`SELECT 1 WHERE ${exists}`)),
    );
    return this.#uses.filter((_, index) => found[index]?.length).map(({ name }) => name);
  }

  changes(): Change[] {
    const { db, groupId } = this.#database;
    const deleteFrom = (table: typeof feeds | typeof properties): Change =>
      write(db.delete(table).where(and(eq(table.groupId, groupId), eq(table.propertyId, this.#propertyId))));
    return [
      ...this.#uses.map(({ exists }) => precondition(sql`NOT ${exists}`)),
      deleteFrom(feeds),
      deleteFrom(properties),
      ONE_ROW_CHANGED,
    ];
  }
}

function namesHotel(table: SQLiteTable, propertyId: string): SQL | undefined {
  const { listsHotels } = rulesOf(table);
  if (listsHotels) return sql`${propertyId} IN (SELECT value FROM json_each(${listsHotels}))`;
  const column = outlineOf(table).columns.find(({ name }) => name === properties.propertyId.name);
  return column && eq(column, propertyId);
}
