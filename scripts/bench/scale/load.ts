import { readFileSync, writeFileSync } from "node:fs";
import type { ImportReport } from "../../../src/engine/importing/report.ts";
import { type Environment, runCli } from "../../support/cli.ts";
import { type ServerHandle, startServer } from "../../support/local-server.ts";
import { GROUP } from "../sample.ts";
import { type Source, scratchFile, writeBookings } from "./files.ts";

export interface Load {
  readonly rows: number;
  readonly rejected: readonly number[];
  readonly seconds: number;
  readonly peakMegabytes: number;
}

const PEAK_MEMORY = new URL("peak-memory.mjs", import.meta.url).href;

/** Runs `work` on a real `serve` of its own, into which the real CLI has just imported `rows` bookings. */
export async function withBookings<Result>(
  source: Source,
  rows: number,
  work: (load: Load, server: ServerHandle) => Result | Promise<Result>,
): Promise<Result> {
  console.error(`Importing ${rows} bookings…`);
  const file = await writeBookings(source, rows);
  const server = await startServer({ demo: false });
  try {
    await server.admin("POST", "/groups", { id: GROUP, name: "Benchmark" });
    await runImport(server, ["properties", source.properties]);
    const args = ["bookings", file, ...(source.isReal ? ["--skip-invalid"] : [])];
    return await work(await timeImport(server, args, rows), server);
  } finally {
    await server.stop();
  }
}

/** Run the CLI with `env`, then ask for its peak. */
export function watchMemory(): { env: Environment; peakMegabytes(): number } {
  const peaks = scratchFile("peaks");
  writeFileSync(peaks, "");
  return {
    env: { NODE_OPTIONS: `--import=${PEAK_MEMORY}`, PEAK_MEMORY_FILE: peaks },
    peakMegabytes() {
      const kibibytes = Math.max(...readFileSync(peaks, "utf8").trim().split("\n").map(Number));
      return (kibibytes * 1024) / 1e6;
    },
  };
}

async function timeImport(server: ServerHandle, args: readonly string[], rows: number): Promise<Load> {
  const { env, peakMegabytes } = watchMemory();
  const start = performance.now();
  const { created, rejected } = await runImport(server, args, env);
  const seconds = (performance.now() - start) / 1000;
  if (created === 0 || created + rejected.length !== rows) {
    throw new Error(`Of ${rows} rows, ${created} were created and ${rejected.length} rejected.`);
  }
  return { rows, rejected: rejected.map(({ row }) => row), seconds, peakMegabytes: peakMegabytes() };
}

async function runImport(
  { state }: ServerHandle,
  args: readonly string[],
  env?: Environment,
): Promise<ImportReport> {
  const command = ["import", ...args, "--group", GROUP, "--state", state, "--json"];
  const { exitCode, stdout, stderr } = await runCli(command, env);
  if (exitCode !== 0) throw new Error(`The import failed: ${stderr}${stdout.slice(0, 1000)}`);
  return JSON.parse(stdout);
}
