import { availableParallelism, cpus } from "node:os";
import { resolve } from "node:path";
import { Command, Option } from "commander";
import { table } from "../../src/cli/output.ts";
import type { Measure, Scale } from "./measure.ts";
import { archive } from "./measures/archive.ts";
import { audit } from "./measures/audit.ts";
import { bytes } from "./measures/bytes.ts";
import { groups } from "./measures/groups.ts";
import { importing } from "./measures/import.ts";
import { lookups } from "./measures/lookups.ts";
import { otherCalls } from "./measures/other-calls.ts";
import { pms } from "./measures/pms.ts";
import { soak } from "./measures/soak.ts";
import { delayed, throughput } from "./measures/throughput.ts";
import type { Pace } from "./rounds.ts";
import { startRuntime } from "./runtime.ts";
import { realSource, syntheticSource } from "./scale/files.ts";
import { seed } from "./seed.ts";

interface Options {
  readonly json?: true;
  readonly quick?: true;
  readonly scale?: true;
  readonly only?: string;
  readonly bookings?: string;
  readonly properties?: string;
}

const MEASURES: readonly Measure[] = [throughput, delayed, bytes, otherCalls, soak, pms];
const SCALE_MEASURES: readonly Measure<Scale>[] = [importing, lookups, audit, archive, groups];

const FULL: Pace = { rounds: 5, roundMs: 2000, warmUpMs: 2000 };
const QUICK: Pace = { rounds: 3, roundMs: 300, warmUpMs: 300 };

const FULL_SIZES: Scale["sizes"] = { few: 1000, tenth: 11_939, all: 119_390, most: 1_000_000, groups: 500 };
const QUICK_SIZES: Scale["sizes"] = { few: 100, tenth: 100, all: 1000, most: 2000, groups: 12 };

const names = [...MEASURES, ...SCALE_MEASURES].map(({ name }) => name);
const command = new Command("npm run bench --")
  .description("Measures this server beside a plain MCP server and a bare Worker.")
  .option("--json", "print one JSON value: throughput alone, unless --only names another")
  .option(
    "--quick",
    "short rounds and small files, which show that the benchmark works and are not to be quoted",
  )
  .option("--scale", "measure imports, lookups, the audit log and many groups at scale instead")
  .addOption(new Option("--only <name>", "run one measure").choices(names))
  .addOption(
    new Option("--bookings <file>", "a CSV file in place of synthetic rows").implies({ scale: true }),
  )
  .option("--properties <file>", "the hotels of --bookings")
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse();
const options = command.opts<Options>();
if (!options.bookings !== !options.properties) command.error("Give --bookings and --properties together.");

console.error(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
const isScale = options.only ? SCALE_MEASURES.some(({ name }) => name === options.only) : options.scale;
await (isScale ? measureScale(options) : measureGovernance());

async function measureGovernance(): Promise<void> {
  console.error("Bundling and starting the three servers…");
  const runtime = await startRuntime();
  try {
    await seed(runtime);
    await runAll(options.json && !options.only ? [throughput] : MEASURES, runtime);
  } finally {
    await runtime.stop();
  }
}

function measureScale({ bookings, properties, quick }: Options): Promise<void> {
  const source = bookings && properties ? realSource(bookings, resolve(properties)) : syntheticSource();
  return runAll(SCALE_MEASURES, { source, sizes: quick ? QUICK_SIZES : FULL_SIZES });
}

async function runAll<Setting>(measures: readonly Measure<Setting>[], setting: Setting): Promise<void> {
  const results: Record<string, unknown> = {};
  for (const measure of measures.filter(({ name }) => name === (options.only ?? name))) {
    console.error(`Measuring ${measure.title}…`);
    const { json, rows } = await measure.run(setting, options.quick ? QUICK : FULL);
    results[measure.name] = json;
    if (!options.json) console.log(`\n${measure.title}\n${table(rows, "Nothing was measured.")}`);
  }
  if (options.json) console.log(JSON.stringify(results));
}
