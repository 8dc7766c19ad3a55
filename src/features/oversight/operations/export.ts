import type { AuditRecord } from "../../../engine/audit/record.ts";
import { ADMINS, defineOperation, type Requester, settle } from "../../../engine/pipeline/operation.ts";
import { resultOf } from "../../../engine/pipeline/recorded.ts";
import { reportLoss } from "../chain-checks.ts";
import { AuditLog } from "../store/audit-log.ts";
import { afterField } from "./checkpoints.ts";

const RECORDS_PER_PAGE = 2000;

export interface AuditPage {
  readonly records: readonly AuditRecord[];
  /** The `after` of the next page, or null once the page has reached the record of its own export. */
  readonly next_after: number | null;
  /** Where a check has found the chain broken, if one has. */
  readonly first_bad_seq: number | null;
}

const recordExport = defineOperation({
  name: "audit.export",
  who: ADMINS,
  input: { after: afterField },
  run: async ({ after }, { scope }) => ({ result: { after, log: new AuditLog(scope) } }),
});

/** Recorded before it is read, so that an export ends with its own record. */
export async function exportAudit(requester: Requester, after: string | undefined): Promise<AuditPage> {
  const { result, receipt } = resultOf(await settle(requester, recordExport, { after }));
  const records = await result.log.chainAfter(result.after, RECORDS_PER_PAGE);
  await reportLoss(requester, result.log);
  const last = records.at(-1)?.seq ?? receipt.seq;
  const { firstBadSeq } = await result.log.state();
  return { records, next_after: last >= receipt.seq ? null : last, first_bad_seq: firstBadSeq };
}
