import type { Outcome } from "../command.ts";

export interface Finding {
  readonly check: string;
  /** A note is worth knowing, and fails nothing. */
  readonly status: "ok" | "note" | "failed";
  /** What was seen, and what to do about it. */
  readonly advice: string | null;
}

/** Passes unless there is a problem. */
export function finding(
  check: string,
  problem: string | false | undefined,
  status: Finding["status"] = "failed",
): Finding {
  return problem ? { check, status, advice: problem } : { check, status: "ok", advice: null };
}

export function outcomeOf(url: string, checks: readonly Finding[]): Outcome {
  const failures = checks.filter(({ status }) => status === "failed").length;
  const lines = checks.map(
    ({ check, status, advice }) => `${status.padEnd(7)}${check}${advice ? `\n       ${advice}` : ""}`,
  );
  const verdict =
    failures === 0 ? `No check failed at ${url}.` : `Checks that failed at ${url}: ${failures}.`;
  return {
    json: { url, ok: failures === 0, checks },
    text: [...lines, "", verdict].join("\n"),
    failed: failures > 0,
  };
}
