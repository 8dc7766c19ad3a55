import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { SECOND_MS } from "../../../src/kernel/dates.ts";
import { type Environment, spawnCli } from "../../support/cli.ts";
import { type Measure, type Measured, type Scale, verdict } from "../measure.ts";
import type { Pace } from "../rounds.ts";
import { GROUP } from "../sample.ts";
import { watchMemory } from "../scale/load.ts";
import { growthOf, timeCalls } from "../scale/log-growth.ts";
import { type LongLog, withLog } from "../scale/long-log.ts";

const MAX_GROWTH = 1.2;
const MAX_PERCENT_IN_D1 = 5;
/** As many as archiving by size leaves of a million. */
const SHARE_KEPT = 0.01;
/** With a roomy heap Node collects late, which looks like growth. In this one, an export that kept records would fail. */
const SMALL_HEAP = "--max-old-space-size=64";

export const archive: Measure<Scale> = {
  name: "archive",
  title: "a short audit log, and a long one that is archived",

  run: ({ sizes }, pace) =>
    withLog(sizes.most * (1 + SHARE_KEPT), (long) =>
      withLog(sizes.few, (short) => race(short, long, long.size - sizes.most, pace)),
    ),
};

async function race(short: LongLog, long: LongLog, keep: number, pace: Pace): Promise<Measured> {
  const before = await inDatabase(long);
  const archiving = await audit(long, ["archive", "--keep", String(keep)]);
  const after = await inDatabase(long);
  const percentInD1 = (100 * after.records) / before.records;
  const calls = growthOf(await timeCalls(short, long, pace), MAX_GROWTH);

  const storage = {
    "records in D1 before": before.records,
    "records in D1 after": after.records,
    "D1 before, MB": before.bytes / 1e6,
    "D1 after, MB": after.bytes / 1e6,
    "R2, MB": after.archivedBytes / 1e6,
    "audit archive, s": archiving.seconds,
    "audit check, s": (await audit(long, ["check"])).seconds,
    ...(await exporting(long, "the last tenth", long.size * 0.9)),
    ...(await exporting(long, "all", 0)),
  };
  const row = (measure: string, value: string, growth = ""): Measured["rows"][number] => ({
    measure,
    "short log": "",
    "long log": value,
    growth,
  });
  const rows = [
    ...calls.rows,
    row("records in D1, %", percentInD1.toFixed(1), verdict(percentInD1, MAX_PERCENT_IN_D1)),
    ...Object.entries(storage).map(([measure, value]) => row(measure, value.toFixed(1))),
  ];
  return { json: { calls: calls.json, percentInD1, ...storage }, rows };
}

async function inDatabase({
  runtime,
}: LongLog): Promise<Record<"records" | "bytes" | "archivedBytes", number>> {
  const database = await runtime.miniflare.getD1Database("DB", "plain");
  const { results, meta } = await database
    .prepare(
      "SELECT count(*) AS records, (SELECT total(bytes) FROM audit_segments) AS archivedBytes FROM audit_log",
    )
    .all();
  return { ...(results[0] as { records: number; archivedBytes: number }), bytes: meta.size_after };
}

async function exporting(log: LongLog, part: string, after: number): Promise<Record<string, number>> {
  const { env, peakMegabytes } = watchMemory();
  const limited = { ...env, NODE_OPTIONS: `${env.NODE_OPTIONS} ${SMALL_HEAP}` };
  const { lines, seconds } = await audit(log, ["export", "--after", String(Math.floor(after))], limited);
  if (lines < log.size - after) throw new Error(`The export of ${part} has only ${lines} records.`);
  return { [`export of ${part}, s`]: seconds, [`export of ${part}, peak MB`]: peakMegabytes() };
}

/** Runs the real command, and counts its lines without keeping them. */
async function audit(
  { url, runtime }: LongLog,
  args: readonly string[],
  env?: Environment,
): Promise<{ lines: number; seconds: number }> {
  const start = performance.now();
  const child = spawnCli(["audit", ...args, "--group", GROUP, "--url", url.origin], {
    ...env,
    HOTEL_TOOLS_OPERATOR_KEY: runtime.operatorKey,
  });
  const stderr = text(child.stderr);
  const closed = once(child, "close");
  let lines = 0;
  for await (const _ of createInterface(child.stdout)) lines += 1;
  const [exitCode] = await closed;
  if (exitCode !== 0) throw new Error(`"audit ${args.join(" ")}" failed: ${await stderr}`);
  return { lines, seconds: (performance.now() - start) / SECOND_MS };
}
