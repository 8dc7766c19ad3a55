import { type Checkpoint, signCheckpoint } from "./checkpoint.ts";
import type { AuditRecord } from "./record.ts";

const BATCH_VERSION = 1;
export const MAX_BATCH_RECORDS = 500;
/** Half of the megabyte at which many log services refuse a post. */
const MAX_BATCH_BYTES = 512 * 1024;

/** Records that follow each other. The checkpoint signs the last one's hash, and through the chain all of them. */
export interface Batch {
  readonly v: number;
  readonly records: readonly AuditRecord[];
  readonly checkpoint: Checkpoint;
}

/** As many of the first records as one batch holds, and always at least one. */
export function fitBatch(records: readonly AuditRecord[]): AuditRecord[] {
  let bytes = 0;
  return records.slice(0, MAX_BATCH_RECORDS).filter((record, index) => {
    bytes += Buffer.byteLength(JSON.stringify(record));
    return index === 0 || bytes <= MAX_BATCH_BYTES;
  });
}

/** The checkpoint bears the last record's time, which is when the log had that size. */
export function signBatch(signingKey: string, records: readonly AuditRecord[]): Batch {
  const last = records.at(-1);
  if (last === undefined) throw new Error("A batch needs a record.");
  const checkpoint = signCheckpoint(signingKey, last.hotel_group_id, last, last.at);
  return { v: BATCH_VERSION, records, checkpoint };
}
