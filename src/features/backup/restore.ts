// The server's side of a restore. It does not use `perform`, which would record a refusal in the middle of
// the chain that is being put back. Every step before the last can be repeated.
import { z } from "zod";
import { hashMatches, type Receipt } from "../../engine/audit/record.ts";
import { actionOf, outsider } from "../../engine/pipeline/recorded.ts";
import type { Services } from "../../engine/services.ts";
import { conflict, denied, invalid, unavailable } from "../../kernel/refusal.ts";
import { validate } from "../../kernel/validate.ts";
import { restoreUnderWay } from "../hotels/index.ts";
import { AuditLog, archiveRestored } from "../oversight/index.ts";
import { AUDIT_TABLE, type BackupManifest, backupManifest, GROUP_TABLE, storedRow } from "./protocol.ts";
import { sealRow } from "./sealed-columns.ts";
import {
  claimGroup,
  completeRestore,
  makeRoom,
  putRecords,
  putRows,
  RECORD_FIELDS,
} from "./store/restoring.ts";
import { type CopiedTable, copiedTable, copiedTables } from "./store/tables.ts";

export const restoreChunk = backupManifest
  .pick({ id: true, group: true })
  .extend({ table: z.string(), rows: z.array(z.record(z.string(), z.unknown())).min(1) });

export const restoreCompletion = backupManifest.extend({
  counts: z.record(z.string(), z.number().int().min(0)),
  group_row: storedRow,
});

export async function startRestore(
  services: Services,
  manifest: BackupManifest,
): Promise<{ resumed: boolean }> {
  const { id, group } = manifest;
  requireFit(services, manifest);
  const database = services.database(group);
  const underWay = await restoreUnderWay(database);
  if (underWay === id) return { resumed: true };
  if (underWay !== undefined) {
    throw conflict`A restore of ${group} from the backup ${underWay} was cut off. Run it again with that file.`;
  }
  if (!(await claimGroup(database, id))) {
    throw conflict`This installation already has the group ${group}. Restore into one that does not.`;
  }
  return { resumed: false };
}

export async function restoreRows(
  services: Services,
  { id, group, table, rows }: z.output<typeof restoreChunk>,
): Promise<{ rows: number }> {
  const copied = copiedTables(services);
  if (table === GROUP_TABLE) throw invalid`The group's own row goes with the last step.`;
  const isLog = table === AUDIT_TABLE;
  requireOwnRows(group, isLog ? RECORD_FIELDS : copiedTable(copied, table).columns, rows);
  if (isLog && !rows.every(hashMatches)) throw invalid`An audit record was changed after it was written.`;
  const database = services.database(group);
  const sealAndPut = async (into: CopiedTable): Promise<boolean> => {
    const sealed = validate(z.array(storedRow), rows).map((row) => sealRow(services.settings, into, row));
    return putRows(database, id, into, await Promise.all(sealed));
  };
  const isWritten = isLog
    ? await putRecords(database, id, rows)
    : await sealAndPut(copiedTable(copied, table));
  if (!isWritten) throw conflict`No restore of ${group} from this backup is under way.`;
  if (isLog) await makeRoom(database, id, () => archiveRestored(database, services.settings));
  return { rows: rows.length };
}

export async function finishRestore(
  services: Services,
  { id, group, head, counts, group_row: groupRow }: z.output<typeof restoreCompletion>,
): Promise<{ record: Receipt }> {
  const copied = copiedTables(services);
  requireOwnRows(group, copiedTable(copied, GROUP_TABLE).columns, [groupRow]);
  const hashKey = groupRow.hash_key;
  if (typeof hashKey !== "string" || hashKey === "") throw invalid`The group's row has no hashing key.`;
  // A repeat after a lost reply finds the record of the first.
  const [next] = await new AuditLog(services.wholeGroup(group)).chainAfter(head.seq, 1);
  if (next?.tool === "restore" && next.target === id) return { record: { seq: next.seq, hash: next.hash } };
  const now = new Date().toISOString();
  const commit = await services.commit({
    record: {
      ...actionOf(outsider({ groupId: group, hashKey }, "operator"), "restore", { id, head }).record,
      status: "ok",
      detail: "every earlier credential revoked",
      target: id,
      count: Object.values(counts).reduce((sum, count) => sum + count, 0),
    },
    changes: completeRestore(services.database(group), copied, { backupId: id, head, counts, groupRow, now }),
    replacesGroup: true,
  });
  if (commit.outcome === "committed") return { record: commit.receipt };
  throw commit.outcome === "raced"
    ? conflict`The server does not hold exactly what the backup does, so ${group} was not opened. Run the restore again.`
    : unavailable`The restore could not be confirmed in the audit log. Run it again.`;
}

function requireFit({ settings, features }: Services, { demo, schema, columns }: BackupManifest): void {
  if (settings.DEPLOYMENT === "demo") throw denied`A demo deployment takes no restores.`;
  if (demo && settings.DEPLOYMENT === "real") throw denied`A real deployment does not take a demo group.`;
  for (const [name, given] of Object.entries(columns)) {
    const known =
      name === AUDIT_TABLE
        ? RECORD_FIELDS
        : copiedTables({ features }).find((table) => table.name === name)?.columns;
    const unknown = given.find((column) => !known?.includes(column));
    if (unknown !== undefined) {
      throw invalid`The backup (schema ${schema}) holds ${name}.${unknown}, which this release lacks. Upgrade the server first.`;
    }
  }
}

function requireOwnRows(group: string, columns: readonly string[], rows: Record<string, unknown>[]): void {
  for (const row of rows) {
    if (row.hotel_group_id !== group) throw invalid`A row does not belong to the group ${group}.`;
    const unknown = Object.keys(row).find((column) => !columns.includes(column));
    if (unknown !== undefined) throw invalid`This release has no column ${unknown} in that table.`;
  }
}
