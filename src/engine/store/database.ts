import { DrizzleQueryError, fillPlaceholders, type Query } from "drizzle-orm";
import { type DrizzleD1Database, drizzle } from "drizzle-orm/d1";

/** All of one group's data. Only a store looks inside, and a tool gets a `Scope` instead. */
export interface GroupDatabase {
  readonly groupId: string;
  readonly d1: D1Database;
  readonly db: DrizzleD1Database;
  /** Where old audit records go, if the deployment has a bucket. */
  readonly archive: R2Bucket | undefined;
  /** Inside the ledger this shares the next batch's trip to D1. Elsewhere it makes a trip of its own. */
  readSmall(read: SmallRead): Promise<StoredRow[]>;
}

/** Seeks a few rows by their keys. Commits may wait for it, so it must never scan. */
export interface SmallRead {
  /** Its one placeholder, `keys`, takes a JSON array. */
  readonly query: Query;
  /** The column that holds each row's key. */
  readonly keyName: string;
  readonly keys: readonly string[];
}

export type StoredRow = Readonly<Record<string, unknown>>;

const builders = new WeakMap<D1Database, DrizzleD1Database>();

export function databaseOf(d1: D1Database, groupId: string, archive?: R2Bucket): GroupDatabase {
  const db = builders.get(d1) ?? drizzle(d1);
  builders.set(d1, db);
  return { groupId, d1, db, archive, readSmall: (read) => readAlone(d1, read) };
}

export async function readAlone(d1: D1Database, read: SmallRead): Promise<StoredRow[]> {
  return (await bindRead(d1, read).all()).results;
}

export function bindRead(d1: D1Database, { query, keys }: SmallRead): D1PreparedStatement {
  return d1.prepare(query.sql).bind(...fillPlaceholders(query.params, { keys: JSON.stringify(keys) }));
}

/**
 * One step of a commit, as plain data that can travel to the ledger: a write, or a condition that
 * must hold at that point for the commit to go through.
 */
export interface Change {
  readonly kind: "write" | "precondition";
  readonly sql: string;
  readonly params: readonly unknown[];
  /** Set on a write to the outbox, for which the ledger sets its alarm. */
  readonly queuesEffect?: true;
}

export function isStoreFailure(error: unknown): error is Error {
  return error instanceof DrizzleQueryError || (error instanceof Error && error.message.startsWith("D1_"));
}

/** What may be logged of an error. drizzle's own message lists the parameters, which can be personal. */
export function loggable(error: unknown): string {
  if (error instanceof DrizzleQueryError) return String(error.cause);
  return error instanceof Error ? (error.stack ?? error.message) : String(error);
}
