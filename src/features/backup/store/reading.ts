// A group is read in pages while calls go on. Triggers note the key of every row that changes meanwhile,
// and one last transaction reads those rows again together with the head of the chain.
import { and, eq, sql } from "drizzle-orm";
import type { Change, GroupDatabase } from "../../../engine/store/database.ts";
import { write } from "../../../engine/store/sql.ts";
import { type BackupCut, type ChangedRow, keyOf, type RowPage, type StoredRow } from "../protocol.ts";
import { backupChanges, backupRuns } from "../schema.ts";
import { type CopiedTable, quoted } from "./tables.ts";

const ROWS_PER_PAGE = 2000;
export const MAX_CHANGED_ROWS = 10_000;

const ROWS_OF_EVENT = { insert: ["NEW"], update: ["OLD", "NEW"], delete: ["OLD"] };

/** Takes the place of any backup of the group that is still open. */
export function openBackup(
  database: GroupDatabase,
  backupId: string,
  copied: readonly CopiedTable[],
): Change[] {
  const { db, groupId } = database;
  return [
    ...copied.flatMap(watch),
    write(db.delete(backupChanges).where(eq(backupChanges.groupId, groupId))),
    write(db.delete(backupRuns).where(eq(backupRuns.groupId, groupId))),
    write(db.insert(backupRuns).values({ groupId, backupId })),
  ];
}

export function closeBackup({ db, groupId }: GroupDatabase, backupId: string): Change[] {
  const isThisRun = and(eq(backupRuns.groupId, groupId), eq(backupRuns.backupId, backupId));
  const noneIsOpen = sql`NOT EXISTS (SELECT 1 FROM ${backupRuns} WHERE ${backupRuns.groupId} = ${groupId})`;
  return [
    write(db.delete(backupRuns).where(isThisRun)),
    write(db.delete(backupChanges).where(and(eq(backupChanges.groupId, groupId), noneIsOpen))),
  ];
}

export async function isBackupOpen({ db, groupId }: GroupDatabase, backupId: string): Promise<boolean> {
  const run = await db.select().from(backupRuns).where(eq(backupRuns.groupId, groupId)).get();
  return run?.backupId === backupId;
}

/** Made here and not in a migration, so that a table cannot be copied without being watched. */
function watch({ name, key }: CopiedTable): Change[] {
  const note = (row: string): string => `
    INSERT INTO backup_changes (hotel_group_id, table_name, row_key)
    SELECT hotel_group_id, '${name}', json_array(${quoted(key, `${row}.`)})
    FROM backup_runs WHERE hotel_group_id = ${row}.hotel_group_id ON CONFLICT DO NOTHING;`;
  return Object.entries(ROWS_OF_EVENT).map(([event, rows]) =>
    write(
      sql.raw(`CREATE TRIGGER IF NOT EXISTS backup_notes_${name}_${event} AFTER ${event} ON "${name}"
        WHEN EXISTS (SELECT 1 FROM backup_runs WHERE hotel_group_id = ${rows[0]}.hotel_group_id)
        BEGIN ${rows.map(note).join("")} END`),
    ),
  );
}

export async function schemaLevel({ d1 }: GroupDatabase): Promise<string> {
  return (await d1.prepare("SELECT max(name) AS name FROM d1_migrations").first<string>("name")) ?? "";
}

/** `after` is the key of the last row of the page before. */
export async function readRows(
  { d1, groupId }: GroupDatabase,
  table: CopiedTable,
  after: readonly unknown[] | undefined,
): Promise<RowPage> {
  // With the group in the comparison too, SQLite would scan from the group's first row for every page.
  const order = table.key.length > 1 ? table.key.slice(1) : table.key;
  const position = after?.slice(-order.length) ?? [];
  const onward = after ? `AND (${quoted(order)}) > (${order.map(() => "?").join(", ")})` : "";
  const { results: rows } = await d1
    .prepare(`SELECT ${quoted(table.columns)} FROM "${table.name}" WHERE hotel_group_id = ? ${onward}
      ORDER BY ${quoted(order)} LIMIT ${ROWS_PER_PAGE}`)
    .bind(groupId, ...position)
    .all<StoredRow>();
  const last = rows[ROWS_PER_PAGE - 1];
  return { rows, next_after: last ? keyOf(table, last) : null };
}

const COUNT_CHANGES = "SELECT count(*) FROM backup_changes WHERE hotel_group_id = ?1";

/** Undefined if the backup is no longer the open one, since its changes are then no longer known. */
export async function readCut(
  { d1, groupId }: GroupDatabase,
  backupId: string,
  copied: readonly CopiedTable[],
): Promise<BackupCut | undefined> {
  const [summary, ...tables] = await d1.batch<StoredRow>([
    d1
      .prepare(`SELECT seq, hash, (${COUNT_CHANGES}) AS changed FROM audit_log WHERE hotel_group_id = ?1
        AND EXISTS (SELECT 1 FROM backup_runs WHERE hotel_group_id = ?1 AND backup_id = ?2)
        AND seq = (SELECT max(seq) FROM audit_log WHERE hotel_group_id = ?1)`)
      .bind(groupId, backupId),
    ...copied.map((table) => d1.prepare(changedRowsQuery(table)).bind(groupId)),
  ]);
  const state = summary?.results[0];
  if (state === undefined) return undefined;
  const changes = copied.flatMap(
    ({ name }, at) => tables[at]?.results.map((row) => toChange(name, row)) ?? [],
  );
  const head = { seq: Number(state.seq), hash: String(state.hash) };
  return { head, changes: Number(state.changed) > MAX_CHANGED_ROWS ? null : changes };
}

function changedRowsQuery({ name, columns, key }: CopiedTable): string {
  const sameKey = key.map((column, at) => `kept."${column}" = noted.row_key ->> ${at}`).join(" AND ");
  return `SELECT noted.row_key, ${quoted(columns, "kept.")}
    FROM backup_changes AS noted LEFT JOIN "${name}" AS kept ON ${sameKey}
    WHERE noted.hotel_group_id = ?1 AND noted.table_name = '${name}'
      AND (${COUNT_CHANGES}) <= ${MAX_CHANGED_ROWS}`;
}

function toChange(table: string, { row_key, ...row }: StoredRow): ChangedRow {
  // Spelt again by JavaScript, so that it compares equal to `keyOf`.
  const key = JSON.stringify(JSON.parse(String(row_key)));
  return { table, key, row: row.hotel_group_id === null ? null : row };
}
