import { type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import type { BookingRef } from "../../kernel/caller.ts";
import { isAmong } from "./sql.ts";

export const ERASED = "[erased]";

/** Whose data is erased. */
export interface Guest {
  readonly stays: readonly BookingRef[];
  /** null when it stays in use, on bookings that are not erased. */
  readonly email: string | null;
  /** Those whose life as a guest ends. One who also works for the group keeps what belongs to their work. */
  readonly people: readonly { readonly personId: string; readonly isStaff: boolean }[];
}

/** What erasure does to one table. Columns go by their names in the database. */
export interface ErasureRule {
  /** Finds the guest's own rows within the group. */
  rows(guest: Guest): SQL;
  /** Each personal column with the value that replaces it, or "rows" to delete them whole. */
  readonly erases: Readonly<Record<string, SQL | string | null>> | "rows";
  /** Columns that are set to the time of the erasure, unless they are set already. */
  readonly stamps?: readonly string[];
  /** Raised with every change, so that a racing write is planned again. */
  readonly revision?: SQLiteColumn;
  readonly freeText?: FreeText;
  /** The other text columns: ids, dates, statuses and the like. */
  readonly keeps?: readonly string[];
}

/** Where the guest may be named in the rows of others. Imports are screened by it too. */
export interface FreeText {
  /** Of a row within the group. */
  readonly key: readonly SQLiteColumn[];
  readonly columns: readonly SQLiteColumn[];
  /** A row's day or time. The retention job searches only the days around a stay, and no table without this. */
  readonly date?: SQLiteColumn;
  /** The row's booking. Its guest is not taken for an erased one of the same name, email or phone. */
  readonly stay?: Record<keyof BookingRef, SQLiteColumn>;
  /** What is left of these columns in the guest's own rows. */
  readonly reduces?: Readonly<Record<string, (text: string) => string>>;
  /** A column that is worked out from these and `from`. */
  readonly follows?: {
    readonly column: SQLiteColumn;
    readonly from: readonly SQLiteColumn[];
    derive(row: Texts): string;
  };
  /** Set where no two rows may have the same text. */
  readonly isUnique?: true;
}

export type Texts = Readonly<Record<string, string | null>>;

export const UNIQUE_ENDING: SQL = sql`' ' || hex(randomblob(6))`;

export function ofStays(table: Record<keyof BookingRef, SQLiteColumn>, { stays }: Pick<Guest, "stays">): SQL {
  const refs = JSON.stringify(stays.map(({ bookingId, propertyId }) => [bookingId, propertyId]));
  return sql`(${table.bookingId}, ${table.propertyId}) IN (SELECT value ->> 0, value ->> 1 FROM json_each(${refs}))`;
}

export function isPerson(column: SQLiteColumn, { people }: Pick<Guest, "people">): SQL {
  return isAmong(
    column,
    people.map(({ personId }) => personId),
  );
}

export function isPersonUnlessStaff(column: SQLiteColumn, guest: Guest): SQL {
  return isPerson(column, { people: guest.people.filter(({ isStaff }) => !isStaff) });
}
