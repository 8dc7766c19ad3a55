// The server's side of a backup. Its start and end are recorded, and it can be read only between them.
import { z } from "zod";
import type { AuditRecord } from "../../engine/audit/record.ts";
import { type Administration, perform } from "../../engine/pipeline/operation.ts";
import type { GroupDatabase } from "../../engine/store/database.ts";
import { newId } from "../../kernel/ids.ts";
import { conflict, invalid, type Refusal } from "../../kernel/refusal.ts";
import { validate } from "../../kernel/validate.ts";
import { AuditLog } from "../oversight/store/audit-log.ts";
import type { BackupCut, BackupStart, RowPage } from "./protocol.ts";
import { closeBackup, isBackupOpen, openBackup, readCut, readRows, schemaLevel } from "./store/reading.ts";
import { COPIED, copiedTable } from "./store/tables.ts";

const RECORDS_PER_PAGE = 2000;

const rowsQuery = z.strictObject({ table: z.string(), after: z.string().nullish() });
const rowKey = z.array(z.union([z.string(), z.number()]));
const recordsQuery = z.strictObject({ after: z.number().int().min(0) });

export function startBackup(admin: Administration): Promise<BackupStart> {
  return perform(admin, "backup", {}, async ({ database, note }) => {
    const id = newId("BAK");
    note({ target: id, detail: "started" });
    const tables = COPIED.map(({ name, columns, key, secret }) => ({ name, columns, key, secret }));
    return { result: { id, schema: await schemaLevel(database), tables }, changes: openBackup(database, id) };
  });
}

export async function backupRows(admin: Administration, id: string, args: unknown): Promise<RowPage> {
  const query = validate(rowsQuery, args);
  const table = copiedTable(query.table);
  const after = query.after ? parseKey(query.after, table.key.length) : undefined;
  return readRows(await whileOpen(admin, id), table, after);
}

export async function cutBackup({ services, group }: Administration, id: string): Promise<BackupCut> {
  const cut = await readCut(services.database(group.groupId), id);
  if (cut === undefined) throw notOpen();
  return cut;
}

export async function backupRecords(
  admin: Administration,
  id: string,
  args: unknown,
): Promise<AuditRecord[]> {
  const { after } = validate(recordsQuery, args);
  return new AuditLog(await whileOpen(admin, id), { properties: null }).chainAfter(after, RECORDS_PER_PAGE);
}

export function endBackup(admin: Administration, id: string): Promise<{ id: string }> {
  return perform(admin, "backup", { id }, async ({ database, note }) => {
    await whileOpen(admin, id);
    note({ target: id, detail: "ended" });
    return { result: { id }, changes: closeBackup(database, id) };
  });
}

async function whileOpen({ services, group }: Administration, id: string): Promise<GroupDatabase> {
  const database = services.database(group.groupId);
  if (!(await isBackupOpen(database, id))) throw notOpen();
  return database;
}

function notOpen(): Refusal {
  return conflict`This backup has ended, or a later one of the same group took its place. Run one at a time.`;
}

function parseKey(text: string, length: number): unknown[] {
  try {
    return rowKey.length(length).parse(JSON.parse(text));
  } catch {
    throw invalid`after must be the next_after of the page before.`;
  }
}
