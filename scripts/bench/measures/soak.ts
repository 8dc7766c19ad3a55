import { execFileSync } from "node:child_process";
import { lookUp } from "../look-up.ts";
import type { Measure } from "../measure.ts";
import { drive } from "../rounds.ts";
import { type ServerName, startRuntime } from "../runtime.ts";
import { createKeys, seed } from "../seed.ts";
import { percentile } from "../statistics.ts";

const CALLERS = 256;
/** A minute, at the full pace. */
const ROUNDS = 30;

export const soak: Measure = {
  name: "soak",
  title: `${CALLERS} callers without a pause`,

  async run(_runtime, { roundMs }) {
    const rows = [await hold("governed", ROUNDS * roundMs), await hold("floor", ROUNDS * roundMs)];
    return { json: rows, rows };
  },
};

/** In a workerd of its own, whose memory is then this server's. One wrong reply ends the benchmark. */
async function hold(server: ServerName, durationMs: number): Promise<Record<string, string | number>> {
  const others = workerdMegabytes();
  const runtime = await startRuntime();
  const ownMegabytes = (): number =>
    [...workerdMegabytes()].reduce((sum, [pid, megabytes]) => sum + (others.has(pid) ? 0 : megabytes), 0);
  try {
    await seed(runtime);
    const keys = await createKeys(runtime, "front_desk", CALLERS);
    const samples = [ownMegabytes()];
    const sampling = setInterval(() => samples.push(ownMegabytes()), 1000);
    const call = lookUp(runtime.urls[server], keys, { isRecorded: server === "governed" });
    const { latenciesMs } = await drive(call, CALLERS, durationMs).finally(() => clearInterval(sampling));
    return {
      server,
      calls: latenciesMs.length,
      p50_ms: Math.round(percentile(latenciesMs, 50)),
      p99_ms: Math.round(percentile(latenciesMs, 99)),
      start_mb: Math.round(samples[0] ?? 0),
      peak_mb: Math.round(Math.max(...samples)),
    };
  } finally {
    await runtime.stop();
  }
}

/** The resident size of each workerd that this process started, by its id. It needs `ps`. */
function workerdMegabytes(): Map<string, number> {
  const lines = execFileSync("ps", ["-A", "-o", "ppid=,pid=,rss=,comm="], { encoding: "utf8" }).split("\n");
  const own = lines
    .map((line) => line.trim().split(/\s+/))
    .filter((columns) => columns[0] === String(process.pid) && columns.at(-1)?.endsWith("workerd"));
  return new Map(own.map(([, pid = "", kilobytes]) => [pid, Number(kilobytes) / 1024]));
}
