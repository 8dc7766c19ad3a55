// The one exception to "only the ledger writes": old records must go in unchanged, so none can be added
// among them. Until the last step the group has no row in `hotel_groups`, and so nothing can act on it.
import { and, eq, type SQL, sql } from "drizzle-orm";
import type { Receipt } from "../../../engine/audit/record.ts";
import { auditLog } from "../../../engine/audit/schema.ts";
import { writeUnrecorded } from "../../../engine/ledger/store.ts";
import type { Change, GroupDatabase } from "../../../engine/store/database.ts";
import { restores } from "../../../engine/store/schema.ts";
import { insertNew, ONE_ROW_CHANGED, precondition, write } from "../../../engine/store/sql.ts";
import { outlineOf } from "../../../engine/store/table.ts";
import { GROUP_TABLE, type StoredRow } from "../protocol.ts";
import { type CopiedTable, columnNames, copiedTable, quoted } from "./tables.ts";

export const RECORD_FIELDS = columnNames(outlineOf(auditLog).columns);

/** False if the installation already has a log under the group's id, or another restore of it. */
export function claimGroup(database: GroupDatabase, backupId: string): Promise<boolean> {
  const { groupId } = database;
  return writeUnrecorded(database, [
    precondition(sql`NOT EXISTS (SELECT 1 FROM audit_log WHERE hotel_group_id = ${groupId})`),
    ...insertNew(database, restores, { groupId, backupId }),
  ]);
}

/** Rows that are already there are passed over. False if this restore is not under way. */
export function putRows(
  database: GroupDatabase,
  backupId: string,
  table: CopiedTable,
  rows: readonly StoredRow[],
): Promise<boolean> {
  return writeUnrecorded(database, [isUnderWay(database, backupId), insertRows(table, rows)]);
}

/** Likewise for records. The log's trigger refuses any that does not follow the one before. */
export function putRecords(
  database: GroupDatabase,
  backupId: string,
  records: readonly object[],
): Promise<boolean> {
  const append = sql`${insertFrom("audit_log", RECORD_FIELDS, records)} WHERE value ->> 'seq' >
    (SELECT coalesce(max(seq), 0) FROM audit_log WHERE hotel_group_id = ${database.groupId})`;
  return writeUnrecorded(database, [isUnderWay(database, backupId), write(append)]);
}

/** Commits each plan of archiving until there is none, or the restore is no longer under way. */
export async function makeRoom(
  database: GroupDatabase,
  backupId: string,
  plan: () => Promise<Change[]>,
): Promise<void> {
  for (let changes = await plan(); changes.length > 0; changes = await plan()) {
    if (!(await writeUnrecorded(database, [isUnderWay(database, backupId), ...changes]))) return;
  }
}

export interface Completion {
  readonly backupId: string;
  readonly head: Receipt;
  readonly counts: Readonly<Record<string, number>>;
  readonly groupRow: StoredRow;
  readonly now: string;
}

/** Goes with the record of the restore, and only if all of the backup is there and nothing else is. */
export function completeRestore(
  database: GroupDatabase,
  copied: readonly CopiedTable[],
  completion: Completion,
): Change[] {
  const { db, groupId } = database;
  const { backupId, head, counts, groupRow, now } = completion;
  const inGroup = sql`hotel_group_id = ${groupId}`;
  const hasAllRows = ({ name }: CopiedTable): Change =>
    precondition(sql`(SELECT count(*) FROM ${sql.identifier(name)} WHERE ${inGroup}) = ${counts[name] ?? 0}`);
  const revoke = ({ name, revokedBy }: CopiedTable): Change[] => {
    if (revokedBy === undefined) return [];
    const column = sql.identifier(revokedBy);
    return [
      write(
        sql`UPDATE ${sql.identifier(name)} SET ${column} = ${now} WHERE ${inGroup} AND ${column} IS NULL`,
      ),
    ];
  };
  return [
    write(db.delete(restores).where(and(eq(restores.groupId, groupId), eq(restores.backupId, backupId)))),
    ONE_ROW_CHANGED,
    // The last record by now is the restore's own.
    precondition(
      sql`(SELECT prev_hash FROM audit_log WHERE ${inGroup} ORDER BY seq DESC LIMIT 1) = ${head.hash}`,
    ),
    insertRows(copiedTable(copied, GROUP_TABLE), [groupRow]),
    ...copied.map(hasAllRows),
    ...copied.flatMap(revoke),
    write(sql`UPDATE hotel_groups SET access_version = access_version + 1 WHERE ${inGroup}`),
  ];
}

function isUnderWay({ groupId }: GroupDatabase, backupId: string): Change {
  return precondition(
    sql`EXISTS (SELECT 1 FROM restores WHERE hotel_group_id = ${groupId} AND backup_id = ${backupId})`,
  );
}

/** A column that an older backup lacks gets its default, as it did when its migration ran. */
function insertRows({ name, columns }: CopiedTable, rows: readonly StoredRow[]): Change {
  const given = columns.filter((column) => rows.some((row) => column in row));
  return write(sql`${insertFrom(name, given, rows)} WHERE TRUE ON CONFLICT DO NOTHING`);
}

function insertFrom(table: string, columns: readonly string[], rows: readonly object[]): SQL {
  const values = columns.map((column) => `value ->> '${column}'`).join(", ");
  const insert = sql.raw(`INSERT INTO "${table}" (${quoted(columns)}) SELECT ${values}`);
  return sql`${insert} FROM json_each(${JSON.stringify(rows)})`;
}
