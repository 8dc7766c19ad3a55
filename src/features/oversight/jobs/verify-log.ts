import type { Job, Step } from "../../../engine/jobs/job.ts";
import { checkOnward, type Finding } from "../chain-checks.ts";
import { RECORDS_PER_STEP, stepOfPass } from "../full-pass.ts";
import { AuditLog } from "../store/audit-log.ts";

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

/** Once a UTC day, reads the whole log again. It also finishes a check that someone began and left. */
export const verifyEverything: Job = {
  name: "audit.verify_all",
  async due({ database, scope, now }) {
    const log = new AuditLog(scope);
    const state = await log.state();
    const isDoneToday = state.passFinishedAt?.slice(0, 10) === now.slice(0, 10);
    if (state.firstBadSeq !== null || (isDoneToday && state.pass === null)) return [];

    const step = await stepOfPass(log, state, { database, now });
    return [stepOf(step, step.isOver ? "full pass finished" : "full pass under way")];
  },
};

function stepOf({ firstBadSeq, changes }: Finding, detail: string): Step {
  return { facts: { detail: firstBadSeq === null ? detail : "chain broken" }, changes };
}
