import type { Action, Recorded } from "./recorded.ts";

/** One line per call for the operator's log: ids and fixed words, never an argument, a result or a person. */
export async function logged<Result>(
  { record }: Action,
  call: Promise<Recorded<Result>>,
): Promise<Recorded<Result>> {
  const startedAt = Date.now();
  const outcome = await call;
  // A stale call is made again, and is logged then.
  if (outcome.kind === "stale") return outcome;
  const line = {
    event: "call",
    group: record.hotel_group_id,
    role: record.role,
    credential: record.credential,
    tool: record.tool,
    outcome: outcome.kind === "result" ? "ok" : outcome.refusal.code,
    seq: outcome.receipt?.seq ?? null,
    duration_ms: Date.now() - startedAt,
  };
  console.log(JSON.stringify(line));
  return outcome;
}
