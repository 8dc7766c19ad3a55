import { EMPTY_CHAIN } from "../../../engine/audit/record.ts";
import type { Job, Step } from "../../../engine/jobs/job.ts";
import { checkOnward, type Finding, findingOf, verifyFrom } from "../chain-checks.ts";
import { indexRecords } from "../store/audit-index.ts";
import { AuditLog } from "../store/audit-log.ts";

/** At eight steps an hour, a day covers over a million records. */
const RECORDS_PER_STEP = 6000;
/** A step adds a record of its own, so a smaller backlog is left for later. */
const MIN_BACKLOG = 64;

/** Verifies and indexes what is new since the last check. */
export const verifyOnward: Job = {
  name: "audit.verify",
  async due({ scope, now }) {
    const log = new AuditLog(scope);
    const state = await log.state();
    const check = await checkOnward(log, state, { most: RECORDS_PER_STEP, now });
    const isWorthAStep =
      state.length - state.indexedSeq >= MIN_BACKLOG || check.firstBadSeq !== state.firstBadSeq;
    return isWorthAStep ? [stepOf(check, "verified onward")] : [];
  },
};

/** Once a UTC day, reads the whole log again, and puts back whatever its index has lost. */
export const verifyEverything: Job = {
  name: "audit.verify_all",
  async due({ database, scope, now }) {
    const log = new AuditLog(scope);
    const state = await log.state();
    const isDoneToday = state.passFinishedAt?.slice(0, 10) === now.slice(0, 10);
    if (state.firstBadSeq !== null || isDoneToday) return [];

    const start = state.pass ?? EMPTY_CHAIN;
    const records = await log.chainAfter(start.seq, RECORDS_PER_STEP);
    const { head, fault } = verifyFrom(start, records);
    const finding = findingOf(log, state, fault?.seq ?? null);
    if (fault) {
      return [
        stepOf({ ...finding, changes: [log.saveCheck(head, now), ...finding.changes] }, "full pass stopped"),
      ];
    }
    const isLast = records.length < RECORDS_PER_STEP;
    const changes = [
      ...indexRecords(database, records),
      isLast ? log.finishPass(now) : log.continuePass(head),
    ];
    return [stepOf({ ...finding, changes }, isLast ? "full pass finished" : "full pass under way")];
  },
};

function stepOf({ firstBadSeq, changes }: Finding, detail: string): Step {
  return { facts: { detail: firstBadSeq === null ? detail : "chain broken" }, changes };
}
