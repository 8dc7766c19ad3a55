// Conditions on requests, which the stores of other features use too.
import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import type { BookingRef } from "../../../kernel/caller.ts";
import { requests } from "../schema.ts";
import { WAITING_STATUSES } from "../statuses.ts";

/** A booking, by its ids or by expressions that give them. */
export type BookingKey = Readonly<Record<keyof BookingRef, string | SQL>>;

/**
 * For a condition on an index's columns. Asked directly, SQLite takes a group for ten rows and reads all
 * of its requests; asked only for ids, it seeks the index.
 */
export function seekRequests(groupId: string, condition: SQL | undefined): SQL {
  const where = and(eq(requests.groupId, groupId), condition);
  return sql`${requests.requestId} IN (SELECT ${requests.requestId} FROM ${requests} WHERE ${where})`;
}

export function isOverdue(now: string): SQL {
  return sql`${inArray(requests.status, WAITING_STATUSES)} AND ${requests.expiresAt} <= ${now}`;
}

export function isOnBooking({ propertyId, bookingId }: BookingKey): SQL | undefined {
  return and(eq(requests.bookingId, bookingId), eq(requests.propertyId, propertyId));
}
