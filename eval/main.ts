import { Command, InvalidArgumentError, Option } from "commander";
import { startServer } from "../scripts/support/local-server.ts";
import { formatAgreement, formatScore, meetsGate } from "./report.ts";
import { reportDocuments, reportRetrieval } from "./retrieval/measure.ts";
import { type Score, SPLITS, type Split, type Suite } from "./suite.ts";
import { copilot, liveCopilot } from "./suites/copilot.ts";
import { documentSuites } from "./suites/documents.ts";
import { governance } from "./suites/governance.ts";
import { guardSuites, reportGuard } from "./suites/guard.ts";
import { policySuites } from "./suites/policy.ts";
import { shift } from "./suites/shift.ts";

const SUITES: readonly Suite[] = [
  governance,
  shift,
  ...guardSuites,
  ...policySuites,
  ...documentSuites,
  copilot,
];

const MAX_RUNS = 20;

function parseRuns(value: string): number {
  const runs = Number(value);
  if (Number.isInteger(runs) && runs >= 1 && runs <= MAX_RUNS) return runs;
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_RUNS}.`);
}

function liveSettings(): Record<string, string> {
  const given = ["ANTHROPIC_API_KEY", "ANTHROPIC_WORKSPACE_ID", "COPILOT_MODEL", "COPILOT_BASE_URL"].map(
    (name) => [name, process.env[name]],
  );
  return { ...Object.fromEntries(given.filter(([, value]) => value)), COPILOT_MODE: "live" };
}

/** A run has a server and a database of its own, so that it owes nothing to the run before. */
async function addRun(scores: readonly Score[], isLive: boolean): Promise<void> {
  const copilotSettings = isLive ? liveSettings() : { COPILOT_MODE: "demo" };
  const server = await startServer({ demo: true, vars: { ...copilotSettings, DEMO_RESETS_PER_MINUTE: 100 } });
  try {
    for (const { suite, split, runs } of scores) runs.push(await suite.run(split, server));
  } finally {
    await server.stop();
  }
}

const options = new Command("npm run eval --")
  .description("Runs the labelled cases against a server of its own.")
  .option("--runs <count>", "how many times, each on fresh data", parseRuns, 1)
  .addOption(new Option("--split <name>", "only this split").choices(SPLITS))
  .option("--suite <words>", "only the suites with these words in their name")
  .option("--retrieval <dir>", "only measure policy search, on the set in this folder")
  .option("--documents <dir>", "only measure policy search, on the whole documents in this folder")
  .option(
    "--guard <dir>",
    "only measure the guard, on planted.jsonl, benign.jsonl and any tempting.jsonl there",
  )
  .option("--live", "only the copilot's cases, on the real model; needs ANTHROPIC_API_KEY, and costs money")
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse()
  .opts<{
    runs: number;
    split?: Split;
    suite?: string;
    guard?: string;
    retrieval?: string;
    documents?: string;
    live?: true;
  }>();

if (options.retrieval !== undefined) process.exit(await reportRetrieval(options.retrieval));
if (options.documents !== undefined) process.exit(await reportDocuments(options.documents));
if (options.guard !== undefined) process.exit(reportGuard(options.guard));

const splits = options.split ? [options.split] : SPLITS;
const suites = SUITES.filter(({ name }) => name.toLowerCase().includes(options.suite?.toLowerCase() ?? ""));
const scores = (options.live ? [liveCopilot] : suites).flatMap((suite) =>
  splits
    .filter((split) => suite.splits?.includes(split) ?? true)
    .map((split): Score => ({ suite, split, runs: [] })),
);
if (scores.length === 0 || (options.live && !process.env.ANTHROPIC_API_KEY)) {
  console.error("No suite has such cases, or --live lacks ANTHROPIC_API_KEY in the environment.");
  process.exit(2);
}

for (let run = 1; run <= options.runs; run++) {
  console.error(`Run ${run} of ${options.runs}…`);
  await addRun(scores, options.live === true);
}

const passed = scores.every(meetsGate);
const summary = `${formatAgreement(scores, options.runs)}\n${passed ? "PASS" : "FAIL"}`;
console.log([...scores.map(formatScore), summary].join("\n\n"));
process.exitCode = passed ? 0 : 1;
