import { availableParallelism, cpus } from "node:os";
import { Command } from "commander";
import { table } from "../../src/cli/output.ts";
import type { Measure } from "./measure.ts";
import { throughput } from "./measures/throughput.ts";
import type { Pace } from "./rounds.ts";
import { startRuntime } from "./runtime.ts";
import { seed } from "./seed.ts";

const MEASURES: readonly Measure[] = [throughput];

const FULL: Pace = { rounds: 5, roundMs: 2000, warmUpMs: 2000 };
const QUICK: Pace = { rounds: 3, roundMs: 300, warmUpMs: 300 };

const options = new Command("npm run bench --")
  .description("Measures this server beside a plain MCP server and a bare Worker.")
  .option("--json", "print one JSON value")
  .option("--quick", "short rounds, which show that the benchmark works and are too noisy to quote")
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse()
  .opts<{ json?: true; quick?: true }>();

const pace = options.quick ? QUICK : FULL;
console.error(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
console.error("Bundling and starting the three servers…");

const runtime = await startRuntime();
try {
  await seed(runtime);
  const results: Record<string, unknown> = {};
  for (const measure of MEASURES) {
    console.error(`Measuring ${measure.title}: the median of ${pace.rounds} rounds of ${pace.roundMs} ms…`);
    const { json, rows } = await measure.run(runtime, pace);
    results[measure.name] = json;
    if (!options.json) console.log(`\n${measure.title}\n${table(rows, "Nothing was measured.")}`);
  }
  if (options.json) console.log(JSON.stringify(results));
} finally {
  await runtime.stop();
}
