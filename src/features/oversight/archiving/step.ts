import type { JobContext, Step } from "../../../engine/jobs/job.ts";
import { findingOf } from "../chain-checks.ts";
import { AuditLog } from "../store/audit-log.ts";
import type { SegmentPlan } from "./segment.ts";

/** The record and the changes of a plan, or nothing if it has no news. Archiving counts as a check. */
export async function stepOf(plan: SegmentPlan, { scope, now }: JobContext): Promise<Step | undefined> {
  if (plan.kind === "nothing") return undefined;
  const log = new AuditLog(scope);
  const state = await log.state();
  if (plan.kind === "broken") {
    const { changes } = findingOf(log, state, plan.faultSeq);
    if (changes.length === 0) return undefined;
    return { facts: { detail: "chain broken" }, changes: [log.saveCheck(state.verified, now), ...changes] };
  }
  const isFurther = state.firstBadSeq === null && plan.end.seq > state.verified.seq;
  return {
    facts: { detail: "archived", count: plan.count, target: String(plan.end.seq) },
    changes: [...plan.changes, ...(isFurther ? [log.saveCheck(plan.end, now)] : [])],
  };
}
