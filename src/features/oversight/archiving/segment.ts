// Plans one step of archiving. The bucket is written while planning, which is safe to repeat: until the
// ledger commits the plan, the object is only a copy that nothing reads.
import { storeSegment } from "../../../engine/audit/archive/bucket.ts";
import { moveOut } from "../../../engine/audit/archive/store.ts";
import { type Checkpoint, signCheckpoint } from "../../../engine/audit/checkpoint.ts";
import type { Receipt } from "../../../engine/audit/record.ts";
import { LogReader } from "../../../engine/audit/store.ts";
import type { Change, GroupDatabase } from "../../../engine/store/database.ts";
import { firstRewritten, keptHashes, verifyFrom } from "../chain-checks.ts";
import { requireLastCheckpoint } from "../jobs/checkpoint.ts";
import { BLOCK_SIZE, dropFromIndex, termsIn } from "../store/audit-index.ts";
import { checkpointsAfter, keepCheckpoint, lastVerified } from "../store/checkpoints.ts";

export const SEGMENT_SIZE = 4000;

export type SegmentPlan =
  | { readonly kind: "move"; readonly end: Receipt; readonly count: number; readonly changes: Change[] }
  | { readonly kind: "broken"; readonly faultSeq: number }
  | { readonly kind: "nothing" };

interface Order {
  /** The last record that may leave D1. */
  readonly through: number;
  readonly now: string;
  /** Without it, a segment can end only at a checkpoint that is already stored. */
  readonly signingKey?: string | undefined;
}

export async function planSegment(
  database: GroupDatabase,
  { through, now, signingKey }: Order,
): Promise<SegmentPlan> {
  const reader = new LogReader(database);
  const start = await reader.archivedHead();
  const most = Math.min(SEGMENT_SIZE, through - start.seq);
  if (most <= 0) return { kind: "nothing" };

  const following = await checkpointsAfter(database, start.seq, most);
  const signed = following.filter(({ size }) => size <= start.seq + most);
  const count = signingKey === undefined ? (signed.at(-1)?.size ?? start.seq) - start.seq : most;
  if (count === 0) return { kind: "nothing" };

  // The records just beyond show that the chain goes on from this segment, and share its last index block.
  const read = await reader.after(start.seq, count + BLOCK_SIZE);
  const [records, beyond] = [read.slice(0, count), read.slice(count)];
  const last = records[count - 1];
  const known = keptHashes(signed, await lastVerified(database));
  const faultSeq = verifyFrom(start, read.slice(0, count + 1)).fault?.seq ?? firstRewritten(records, known);
  if (faultSeq !== undefined || last === undefined) {
    return { kind: "broken", faultSeq: faultSeq ?? start.seq + records.length + 1 };
  }

  const end = { seq: last.seq, hash: last.hash };
  const checkpoint =
    signed.find(({ size }) => size === end.seq) ??
    (signingKey && (await sign(database, signingKey, end, now)));
  if (!checkpoint) return { kind: "nothing" };
  const terms = termsIn(records);
  const changes = [
    keepCheckpoint(database, checkpoint),
    ...moveOut(database, await storeSegment(database, records, checkpoint), terms),
    ...dropFromIndex(database, { terms, lastSeq: end.seq, beyond }),
  ];
  return { kind: "move", end, count, changes };
}

/** A log that was rewritten with fresh hashes must not get a signature. */
async function sign(database: GroupDatabase, key: string, end: Receipt, now: string): Promise<Checkpoint> {
  await requireLastCheckpoint(database);
  return signCheckpoint(key, database.groupId, end, now);
}
