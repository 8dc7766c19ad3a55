import { table } from "../src/cli/output.ts";
import type { Score, Verdict } from "./suite.ts";

/** A split with no cases fails: it has shown nothing. */
export function meetsGate({ suite, runs }: Score): boolean {
  const meets = (run: Verdict[]): boolean =>
    run.length > 0 && 100 * countPassed(run) >= suite.gatePercent * run.length;
  return runs.length > 0 && runs.every(meets);
}

/** The cases that passed in some runs and not in others. */
function unsteadyCases({ runs }: Score): string[] {
  const passes = runs.flat().filter((verdict) => verdict.problem === null);
  const byCase = Map.groupBy(passes, (verdict) => verdict.id);
  return [...byCase].filter(([, passed]) => passed.length < runs.length).map(([id]) => id);
}

export function formatScore(score: Score): string {
  const { suite, split, runs } = score;
  const categories = [...new Set(runs.flat().map((verdict) => verdict.category))];
  const rows = categories.map((category) => {
    const within = runs.map((run) => run.filter((verdict) => verdict.category === category));
    return tallies(category, within);
  });
  const failures = runs.flatMap((run, index) =>
    run.flatMap(({ id, problem }) =>
      problem === null ? [] : `Failed in run ${index + 1}: ${id}\n  ${problem}`,
    ),
  );
  const heading = `${suite.name}, ${split}: ${meetsGate(score) ? "meets" : "MISSES"} the gate of ${suite.gatePercent}%`;
  return [heading, table([...rows, tallies("all", runs)], ""), ...failures].join("\n");
}

export function formatAgreement(scores: readonly Score[], runs: number): string {
  if (runs === 1) return "One run. Add --runs 3 to see whether runs agree.";
  const unsteady = scores.flatMap(unsteadyCases);
  if (unsteady.length === 0) return `The ${runs} runs agree on every case.`;
  return `The ${runs} runs disagree on: ${unsteady.join("; ")}.`;
}

function countPassed(verdicts: readonly Verdict[]): number {
  return verdicts.filter((verdict) => verdict.problem === null).length;
}

function tallies(category: string, runs: readonly Verdict[][]): Record<string, string> {
  const cells = runs.map((run, index) => [`run ${index + 1}`, `${countPassed(run)}/${run.length}`]);
  const costs = runs[0]?.flatMap(({ cost }) => cost ?? []) ?? [];
  const sum = (unit: "calls" | "bytes"): string =>
    String(costs.reduce((total, cost) => total + cost[unit], 0));
  return {
    category,
    ...Object.fromEntries(cells),
    ...(costs.length > 0 && { calls: sum("calls"), bytes: sum("bytes") }),
  };
}
