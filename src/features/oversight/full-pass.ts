// A pass reads the whole log again, a step at a time. The daily job and a check on demand share one.
import { EMPTY_CHAIN } from "../../engine/audit/record.ts";
import type { GroupDatabase } from "../../engine/store/database.ts";
import { type Finding, findingOf, firstRewritten, keptHashes, verifyFrom } from "./chain-checks.ts";
import { indexRecords } from "./store/audit-index.ts";
import type { AuditLog, LogState } from "./store/audit-log.ts";
import { checkpointsAfter } from "./store/checkpoints.ts";

/** At eight steps an hour, a day covers over a million records. */
export const RECORDS_PER_STEP = 6000;

export interface PassStep extends Finding {
  readonly checkedThrough: number;
  readonly isOver: boolean;
}

/** Verifies the next records, and puts back whatever the index has lost of them. */
export async function stepOfPass(
  log: AuditLog,
  state: LogState,
  { database, now, restart = false }: { database: GroupDatabase; now: string; restart?: boolean },
): Promise<PassStep> {
  if (state.firstBadSeq !== null) {
    return { firstBadSeq: state.firstBadSeq, changes: [], checkedThrough: 0, isOver: true };
  }
  const start = (restart ? null : state.pass) ?? EMPTY_CHAIN;
  // Read first, so that a checkpoint signed meanwhile cannot look like a cut tail.
  const signed = await checkpointsAfter(database, start.seq, RECORDS_PER_STEP);
  // An emptied bucket may lack more segments than one invocation can ask for.
  const records = await log.chainAfter(start.seq, RECORDS_PER_STEP, { stopAtLoss: true });
  const { head, fault } = verifyFrom(start, records);

  const known = keptHashes(signed, state.verified);
  const isOver = records.length === 0 || head.seq >= state.length;
  const isCut = isOver && (head.seq < state.length || known.some(({ seq }) => seq > head.seq));
  const faultSeq =
    fault?.seq ?? firstRewritten(records, known) ?? log.firstLostSeq ?? (isCut ? head.seq + 1 : null);
  const { firstBadSeq, changes } = findingOf(log, state, faultSeq);
  const moves =
    firstBadSeq === null
      ? [
          ...(restart ? [] : [log.passIsAt(start)]),
          ...indexRecords(database, records),
          isOver ? log.finishPass(now) : log.continuePass(head),
        ]
      : [];
  return {
    firstBadSeq,
    changes: [...moves, log.saveCheck(head, now), ...changes],
    checkedThrough: head.seq,
    isOver: isOver || firstBadSeq !== null,
  };
}
