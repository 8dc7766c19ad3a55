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
  /** The person who has their email, whose life as a guest ends. */
  readonly personId: string | null;
  /** That person also works for the group, and keeps what belongs to their work. */
  readonly isStaff: boolean;
}

/** What erasure does to one table. Columns go by their names in the database. */
export interface ErasureRule {
  /** Finds the guest's own rows within the group. */
  rows(guest: Guest): SQL;
  /** Each personal column with the value that replaces it, or "rows" to delete them whole. */
  readonly erases: Readonly<Record<string, string | null>> | "rows";
  /** Columns that are set to the time of the erasure, unless they are set already. */
  readonly stamps?: readonly string[];
  /** Raised with every change, so that a racing write is planned again. */
  readonly revision?: SQLiteColumn;
  /** Where the guest may be named in the rows of others, and the key of those rows within the group. */
  readonly freeText?: { readonly key: readonly SQLiteColumn[]; readonly columns: readonly SQLiteColumn[] };
  /** The other text columns: ids, dates, statuses and the like. */
  readonly keeps?: readonly string[];
}

export function ofStays(table: Record<keyof BookingRef, SQLiteColumn>, { stays }: Guest): SQL {
  const refs = JSON.stringify(stays.map(({ bookingId, propertyId }) => [bookingId, propertyId]));
  return sql`(${table.bookingId}, ${table.propertyId}) IN (SELECT value ->> 0, value ->> 1 FROM json_each(${refs}))`;
}

export function isPerson(column: SQLiteColumn, { personId }: Guest): SQL {
  return isAmong(column, personId === null ? [] : [personId]);
}

export function isPersonUnlessStaff(column: SQLiteColumn, guest: Guest): SQL {
  return guest.isStaff ? sql`FALSE` : isPerson(column, guest);
}
