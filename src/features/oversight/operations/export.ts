import type { AuditRecord } from "../../../engine/audit/record.ts";
import { type Administration, performWithReceipt } from "../../../engine/pipeline/operation.ts";
import { AuditLog } from "../store/audit-log.ts";

const RECORDS_PER_PAGE = 2000;

export interface AuditPage {
  readonly records: readonly AuditRecord[];
  /** The `after` of the next page, or null once the page has reached the record of its own export. */
  readonly next_after: number | null;
}

/** Recorded before it is read, so that an export ends with its own record. */
export async function exportAudit(admin: Administration, after: number): Promise<AuditPage> {
  const { receipt } = await performWithReceipt(admin, "audit.export", { after }, async () => ({
    result: null,
  }));
  const log = new AuditLog(admin.services.database(admin.group.groupId), { properties: null });
  const records = await log.chainAfter(after, RECORDS_PER_PAGE);
  const last = records.at(-1)?.seq ?? receipt.seq;
  return { records, next_after: last >= receipt.seq ? null : last };
}
