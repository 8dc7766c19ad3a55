// The server's side of a backup. Its start and end are recorded, and it can be read only between them.
import { z } from "zod";
import type { AuditRecord } from "../../engine/audit/record.ts";
import { defineOperation, OPERATOR, type Requester } from "../../engine/pipeline/operation.ts";
import type { GroupDatabase } from "../../engine/store/database.ts";
import { newId } from "../../kernel/ids.ts";
import { parseJson } from "../../kernel/json.ts";
import { conflict, invalid, type Refusal } from "../../kernel/refusal.ts";
import { AuditLog } from "../oversight/index.ts";
import type { BackupCut, BackupStart, RowPage } from "./protocol.ts";
import { openRow } from "./sealed-columns.ts";
import { closeBackup, isBackupOpen, openBackup, readCut, readRows, schemaLevel } from "./store/reading.ts";
import { copiedTable, copiedTables } from "./store/tables.ts";

const RECORDS_PER_PAGE = 2000;

export const rowsQuery = z.strictObject({ table: z.string(), after: z.string().nullish() });
const rowKey = z.array(z.union([z.string(), z.number()]));
export const recordsQuery = z.strictObject({ after: z.number().int().min(0) });

export const startBackup = defineOperation({
  name: "backup",
  who: OPERATOR,
  route: "POST /backups",
  status: 201,
  input: {},
  async run(_, { services, database, note }) {
    const id = newId("BAK");
    note({ target: id, detail: "started" });
    const copied = copiedTables(services);
    const tables = copied.map(({ name, columns, key, secret }) => ({ name, columns, key, secret }));
    const result: BackupStart = { id, schema: await schemaLevel(database), tables };
    return { result, changes: openBackup(database, id, copied) };
  },
});

export async function backupRows(
  requester: Requester,
  id: string,
  query: z.output<typeof rowsQuery>,
): Promise<RowPage> {
  const table = copiedTable(copiedTables(requester.services), query.table);
  const after = query.after ? parseKey(query.after, table.key.length) : undefined;
  const page = await readRows(await whileOpen(requester, id), table, after);
  const { settings } = requester.services;
  return { ...page, rows: await Promise.all(page.rows.map((row) => openRow(settings, table, row))) };
}

export async function cutBackup({ services, group }: Requester, id: string): Promise<BackupCut> {
  const copied = copiedTables(services);
  const cut = await readCut(services.database(group.groupId), id, copied);
  if (cut === undefined) throw notOpen();
  const opened = cut.changes?.map(async ({ table, key, row }) => ({
    table,
    key,
    row: row && (await openRow(services.settings, copiedTable(copied, table), row)),
  }));
  return { head: cut.head, changes: opened ? await Promise.all(opened) : null };
}

export async function backupRecords(
  requester: Requester,
  id: string,
  { after }: z.output<typeof recordsQuery>,
): Promise<AuditRecord[]> {
  const { groupId } = await whileOpen(requester, id);
  return new AuditLog(requester.services.wholeGroup(groupId)).chainAfter(after, RECORDS_PER_PAGE);
}

export const endBackup = defineOperation({
  name: "backup",
  who: OPERATOR,
  route: "DELETE /backups/:backup",
  input: { backup: z.string() },
  async run({ backup: id }, context) {
    const database = await whileOpen(context, id);
    context.note({ target: id, detail: "ended" });
    return { result: { id }, changes: closeBackup(database, id) };
  },
});

async function whileOpen({ services, group }: Requester, id: string): Promise<GroupDatabase> {
  const database = services.database(group.groupId);
  if (!(await isBackupOpen(database, id))) throw notOpen();
  return database;
}

function notOpen(): Refusal {
  return conflict`This backup has ended, or a later one of the same group took its place. Run one at a time.`;
}

function parseKey(text: string, length: number): unknown[] {
  const key = rowKey.length(length).safeParse(parseJson(text)).data;
  if (key === undefined) throw invalid`after must be the next_after of the page before.`;
  return key;
}
