// What the stream reads of the log.
import { ServiceFailure } from "../../../connectors/failure.ts";
import { fitBatch, MAX_BATCH_RECORDS } from "../../../engine/audit/batch.ts";
import { type AuditRecord, EMPTY_CHAIN, type Receipt } from "../../../engine/audit/record.ts";
import { ChainVerifier } from "../../../engine/audit/verifier.ts";
import type { JobContext } from "../../../engine/jobs/job.ts";
import { AuditLog } from "../store/audit-log.ts";
import { lastCheckpoint } from "../store/checkpoints.ts";
import { STREAMING, type Stream } from "../store/stream.ts";

/** A batch leaves two records of its own behind it, so this many always show whether there are others. */
const LOOK_AHEAD = 10;

/** The stream's own records are no news. They wait for the next batch, or each batch would cause another. */
export async function hasNews(log: AuditLog, { sentSeq }: Stream): Promise<boolean> {
  const unsent = await log.chainAfter(sentSeq, LOOK_AHEAD);
  return unsent.length === LOOK_AHEAD || unsent.some(({ tool }) => tool !== STREAMING);
}

export async function receiptAt(log: AuditLog, seq: number): Promise<Receipt | undefined> {
  if (seq === 0) return EMPTY_CHAIN;
  const [record] = await log.chainAfter(seq - 1, 1);
  return record?.seq === seq ? record : undefined;
}

/** The records of the next batch. They are about to be signed, so they are verified first. */
export async function nextRecords(
  { database, scope }: JobContext,
  { sentSeq, sentHash }: Stream,
): Promise<{ records: AuditRecord[]; last: Receipt; hasMore: boolean }> {
  const log = new AuditLog(scope);
  const signed = await lastCheckpoint(database);
  if (signed && (await receiptAt(log, signed.size))?.hash !== signed.head_hash)
    throw broken(signed.size, "is not as the last checkpoint signed it");

  const unsent = await log.chainAfter(sentSeq, MAX_BATCH_RECORDS + 1);
  if (unsent.length === 0) throw broken(sentSeq + 1, "is missing");
  const records = fitBatch(unsent);
  const chain = new ChainVerifier({ seq: sentSeq, hash: sentHash });
  for (const record of records) chain.add(record);
  if (chain.fault) throw broken(chain.fault.seq, chain.fault.problem);
  return { records, last: chain.head, hasMore: unsent.length > records.length };
}

function broken(seq: number, problem: string): ServiceFailure {
  return new ServiceFailure(`The log's chain is broken: record ${seq} ${problem}.`);
}
