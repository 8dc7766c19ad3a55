// Plans the checks of a stored chain, for the tool and the jobs alike.
import type { Checkpoint } from "../../engine/audit/checkpoint.ts";
import { type AuditRecord, EMPTY_CHAIN, hashMatches, type Receipt } from "../../engine/audit/record.ts";
import { ChainVerifier } from "../../engine/audit/verifier.ts";
import { commitStep } from "../../engine/jobs/job.ts";
import type { Requester } from "../../engine/pipeline/operation.ts";
import type { Change } from "../../engine/store/database.ts";
import type { AuditLog, LogState } from "./store/audit-log.ts";

/** A log this short is verified whole by every onward check. */
const SHORT_LOG = 1000;

export interface Finding {
  readonly firstBadSeq: number | null;
  readonly changes: readonly Change[];
}

export interface Check extends Finding {
  readonly verified: Receipt;
}

export function verifyFrom(start: Receipt, records: readonly AuditRecord[]): ChainVerifier {
  const verifier = new ChainVerifier(start);
  for (const record of records) verifier.add(record);
  return verifier;
}

export function keptHashes(signed: readonly Checkpoint[], verified: Receipt): Receipt[] {
  return [...signed.map(({ size, head_hash }) => ({ seq: size, hash: head_hash })), verified];
}

/** A rewrite with fresh hashes is a sound chain, which only a hash kept from before it shows up. */
export function firstRewritten(
  records: readonly AuditRecord[],
  known: readonly Receipt[],
): number | undefined {
  const bySeq = Map.groupBy(known, ({ seq }) => seq);
  return records.find(({ seq, hash }) => bySeq.get(seq)?.some((kept) => kept.hash !== hash))?.seq;
}

/** Verifies and indexes up to `most` more records. Those that are `shown` are checked again. */
export async function checkOnward(
  log: AuditLog,
  state: LogState,
  { most, now, shown = [] }: { most: number; now: string; shown?: readonly AuditRecord[] },
): Promise<Check> {
  const { verified, indexedSeq, length } = state;
  const unindexed = await log.chainAfter(indexedSeq, most);
  const indexing = log.index(unindexed, indexedSeq);
  // Indexing goes on past a fault, since that is when an auditor needs to search.
  if (state.firstBadSeq !== null) return { ...findingOf(log, state, null), verified, changes: indexing };

  const unverified = verified.seq === indexedSeq ? unindexed : await log.chainAfter(verified.seq, most);
  const { head, fault } = verifyFrom(verified, unverified);
  const again = verified.seq <= SHORT_LOG ? await log.chainAfter(0, verified.seq) : [];
  const faultSeq =
    verifyFrom(EMPTY_CHAIN, again).fault?.seq ??
    log.firstLostSeq ??
    shown.findLast((record) => !hashMatches(record))?.seq ??
    fault?.seq ??
    (length < verified.seq ? length + 1 : null);
  const finding = findingOf(log, state, faultSeq);
  return { ...finding, verified: head, changes: [...indexing, log.saveCheck(head, now), ...finding.changes] };
}

/** For a reader that checks nothing itself: a segment that it found missing or altered is still a fault. */
export async function reportLoss({ services, group }: Requester, log: AuditLog): Promise<void> {
  if (log.firstLostSeq === null) return;
  const state = await log.state();
  const { changes } = findingOf(log, state, log.firstLostSeq);
  if (changes.length === 0) return;
  await commitStep(services, group, "audit.verify", {
    facts: { detail: "chain broken" },
    changes: [log.saveCheck(state.verified, new Date().toISOString()), ...changes],
  });
}

/** Only the first fault is stored and announced. */
export function findingOf(log: AuditLog, state: LogState, faultSeq: number | null): Finding {
  if (state.firstBadSeq !== null || faultSeq === null) {
    return { firstBadSeq: state.firstBadSeq, changes: [] };
  }

  return {
    firstBadSeq: faultSeq,
    changes: log.saveFault(faultSeq),
  };
}
