// The only code that writes to D1. Everything else describes changes and hands them to the ledger.
import { and, desc, eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import { type AuditRecord, EMPTY_CHAIN, type Receipt } from "../audit/record.ts";
import { auditLog } from "../audit/schema.ts";
import {
  bindRead,
  type Change,
  type GroupDatabase,
  type SmallRead,
  type StoredRow,
} from "../store/database.ts";
import { hotelGroups } from "../store/schema.ts";
import { write } from "../store/sql.ts";

export interface LedgerState {
  readonly head: Receipt;
  readonly accessVersion: number;
}

export interface Batch {
  readonly records: readonly AuditRecord[];
  /** The changes that go with each record, in the same order. */
  readonly changes: readonly (readonly Change[])[];
  /** The ledger's own upkeep. */
  readonly upkeep: readonly Change[];
}

export type BatchResult =
  /** With the rows of each read. */
  | { outcome: "written"; rows: StoredRow[][] }
  /** Another instance of the ledger has appended since this one read the head. */
  | { outcome: "head_moved" }
  | { outcome: "precondition_failed"; item: number }
  /** The batch may or may not have been written. */
  | { outcome: "error"; error: unknown };

const COLUMNS = Object.keys(getTableColumns(auditLog));
const APPEND_RECORDS = `INSERT INTO audit_log (${COLUMNS.map((name) => `"${name}"`).join(", ")})
  SELECT ${COLUMNS.map((name) => `value ->> '${name}'`).join(", ")} FROM json_each(?)`;

/** Writes records and their changes in one transaction, which the reads end. */
export async function writeBatch(
  { d1 }: GroupDatabase,
  batch: Batch,
  reads: readonly SmallRead[],
): Promise<BatchResult> {
  const prepare = (change: Change, item: number): D1PreparedStatement => statementOf(d1, change, item);
  try {
    const results = await d1.batch<StoredRow>([
      d1.prepare(APPEND_RECORDS).bind(JSON.stringify(batch.records)),
      ...batch.changes.flatMap((changes, item) => changes.map((change) => prepare(change, item))),
      ...batch.upkeep.map(prepare),
      ...reads.map((read) => bindRead(d1, read)),
    ]);
    return { outcome: "written", rows: rowsOf(results.slice(results.length - reads.length)) };
  } catch (error) {
    // These two messages are raised by triggers in the migrations.
    const item = /precondition failed for item (\d+)/.exec(String(error))?.[1];
    if (item !== undefined) return { outcome: "precondition_failed", item: Number(item) };
    if (String(error).includes("audit record does not follow the head")) return { outcome: "head_moved" };
    return { outcome: "error", error };
  }
}

/** For reads that have no commit to travel with. It gives nothing if one of them fails. */
export async function readBatch(
  { d1 }: GroupDatabase,
  reads: readonly SmallRead[],
): Promise<StoredRow[][] | undefined> {
  try {
    return rowsOf(await d1.batch<StoredRow>(reads.map((read) => bindRead(d1, read))));
  } catch {
    return undefined;
  }
}

function rowsOf(answers: readonly D1Result<StoredRow>[]): StoredRow[][] {
  return answers.map(({ results }) => results);
}

/** Only for a restore, whose record comes last. False if a precondition does not hold. */
export async function writeUnrecorded({ d1 }: GroupDatabase, changes: readonly Change[]): Promise<boolean> {
  try {
    await d1.batch(changes.map((change) => statementOf(d1, change, 0)));
    return true;
  } catch (error) {
    if (String(error).includes("precondition failed")) return false;
    throw error;
  }
}

function statementOf(d1: D1Database, change: Change, item: number): D1PreparedStatement {
  if (change.kind === "write") return d1.prepare(change.sql).bind(...change.params);
  const check = `INSERT INTO preconditions (item, holds) SELECT ?, (${change.sql})`;
  return d1.prepare(check).bind(item, ...change.params);
}

/** One snapshot, so that the access version is the one in force at that head. */
export async function readLedgerState({ db, groupId }: GroupDatabase): Promise<LedgerState> {
  const [[head], [group]] = await db.batch([
    db
      .select({ seq: auditLog.seq, hash: auditLog.hash })
      .from(auditLog)
      .where(eq(auditLog.hotel_group_id, groupId))
      .orderBy(desc(auditLog.seq))
      .limit(1),
    db
      .select({ accessVersion: hotelGroups.accessVersion })
      .from(hotelGroups)
      .where(eq(hotelGroups.groupId, groupId)),
  ]);
  return { head: head ?? EMPTY_CHAIN, accessVersion: group?.accessVersion ?? 0 };
}

export async function isInChain({ db, groupId }: GroupDatabase, { seq, hash }: Receipt): Promise<boolean> {
  const where = and(eq(auditLog.hotel_group_id, groupId), eq(auditLog.seq, seq), eq(auditLog.hash, hash));
  return (await db.select({ one: sql`1` }).from(auditLog).where(where)).length > 0;
}

export function setAccessVersion({ db, groupId }: GroupDatabase, accessVersion: number): Change {
  return write(db.update(hotelGroups).set({ accessVersion }).where(eq(hotelGroups.groupId, groupId)));
}

/**
 * For preconditions: the time of the batch's own records, which are inserted first. A payment and the sale
 * of the same room are then judged by one clock, however long ago each was planned.
 */
export function commitTime(groupId: string): SQL {
  return sql`(SELECT ${auditLog.at} FROM ${auditLog} WHERE ${auditLog.hotel_group_id} = ${groupId}
    ORDER BY ${auditLog.seq} DESC LIMIT 1)`;
}
