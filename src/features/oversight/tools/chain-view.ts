import { flag, integer, nullable, text, type ValuesOf } from "../../../engine/tools/shapes.ts";
import type { Check } from "../chain-checks.ts";
import type { LogState } from "../store/audit-log.ts";
import { auditor } from "./report-view.ts";

/** Bounds the cost of a call. What is left over is counted in `unverified_records`. */
export const MAX_VERIFIED_PER_CALL = 1000;

export const chainFields = {
  chain_intact: auditor(flag, "False once any check has found a fault."),
  first_bad_seq: auditor(nullable(integer)),
  verified_through_seq: auditor(integer),
  verified_at: auditor(text, "When the newest were checked. In a long log, older ones were checked earlier."),
  unverified_records: auditor(integer, "Newer records that no check has reached yet."),
  fully_verified_at: auditor(nullable(text), "When the last pass over the whole log finished."),
};

export type Chain = ValuesOf<typeof chainFields>;

export function chainValues(state: LogState, check: Check, now: string): Chain {
  return {
    chain_intact: check.firstBadSeq === null,
    first_bad_seq: check.firstBadSeq,
    verified_through_seq: check.verified.seq,
    verified_at: now,
    unverified_records: Math.max(0, state.length - check.verified.seq),
    fully_verified_at: state.passFinishedAt,
  };
}
