import type { BuildColumns, SQL } from "drizzle-orm";
import {
  getTableConfig,
  type IndexBuilder,
  primaryKey,
  type SQLiteColumn,
  type SQLiteColumnBuilderBase,
  type SQLiteTable,
  type SQLiteTableWithColumns,
  sqliteTable,
  text,
} from "drizzle-orm/sqlite-core";
import type { ErasureRule } from "./erasure.ts";

export type GroupTable = SQLiteTable & { readonly groupId: SQLiteColumn };

// The columns that most tables start with.
export const ofGroup = { groupId: text("hotel_group_id").notNull() };
export const ofHotel = { ...ofGroup, propertyId: text("property_id").notNull() };
export const ofStay = { ...ofGroup, bookingId: text("booking_id").notNull(), propertyId: ofHotel.propertyId };

export interface TableRules {
  /** The primary key, unless the group's column alone is. */
  readonly key?: [SQLiteColumn, ...SQLiteColumn[]];
  readonly indexes?: readonly IndexBuilder[];
  readonly backup: "copied" | CopiedWithCare | { readonly leftOut: string };
  readonly erasure: ErasureRule | { readonly notPersonal: string };
  /** A JSON list of hotels' ids. A hotel cannot be removed while it is in one. */
  readonly listsHotels?: SQLiteColumn | SQL;
  /** Set where a row means nothing after a time, so that a job deletes it. */
  readonly shortLived?: { readonly name: string; readonly until: SQLiteColumn };
}

interface CopiedWithCare {
  /** What a backup file may hold only under its passphrase. */
  readonly secret: readonly SQLiteColumn[];
  /** What `sealSecret` wrote. A backup holds it opened, as a secret, and a restore seals it again. */
  readonly sealed?: readonly SQLiteColumn[];
  /** The column that a restore sets to its own time, in every row that is still live. */
  readonly revokedBy?: SQLiteColumn;
}

const rules = new WeakMap<SQLiteTable, TableRules>();

/** A table that does not say how it is backed up and erased does not compile. */
export function defineTable<Name extends string, Columns extends Record<string, SQLiteColumnBuilderBase>>(
  name: Name,
  columns: Columns,
  rulesFor: (table: BuildColumns<Name, Columns, "sqlite">) => TableRules,
): SQLiteTableWithColumns<{
  name: Name;
  schema: undefined;
  columns: BuildColumns<Name, Columns, "sqlite">;
  dialect: "sqlite";
}> {
  const table = sqliteTable(name, columns, (built) => {
    const { key, indexes = [] } = rulesFor(built);
    return key ? [primaryKey({ columns: key }), ...indexes] : [...indexes];
  });
  rules.set(table, rulesFor(table));
  return table;
}

export function rulesOf(table: SQLiteTable): TableRules {
  const found = rules.get(table);
  if (found === undefined) throw new Error(`${outlineOf(table).name} was not made with defineTable.`);
  return found;
}

export function outlineOf(table: SQLiteTable): {
  name: string;
  columns: SQLiteColumn[];
  key: SQLiteColumn[];
} {
  const { name, columns, primaryKeys } = getTableConfig(table);
  return { name, columns, key: primaryKeys[0]?.columns ?? columns.filter((column) => column.primary) };
}
