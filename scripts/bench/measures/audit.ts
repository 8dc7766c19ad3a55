import { runCli } from "../../support/cli.ts";
import type { Measure, Measured, Scale } from "../measure.ts";
import type { Pace } from "../rounds.ts";
import { watchMemory } from "../scale/load.ts";
import { growthOf, timeCalls } from "../scale/log-growth.ts";
import { type LongLog, withLog } from "../scale/long-log.ts";

const MAX_GROWTH = 1.5;

export const audit: Measure<Scale> = {
  name: "audit",
  title: "a short and a long audit log",

  run: ({ sizes }, pace) =>
    withLog(sizes.most, (long) => withLog(sizes.few, (short) => race(short, long, pace))),
};

async function race(short: LongLog, long: LongLog, pace: Pace): Promise<Measured> {
  const calls = await timeCalls(short, long, pace);
  const peaks = { short: await peakOfVerifying(short), long: await peakOfVerifying(long) };
  return growthOf([...calls, { name: "audit verify", unit: "peak MB", ...peaks }], MAX_GROWTH);
}

async function peakOfVerifying({ file }: LongLog): Promise<number> {
  const { env, peakMegabytes } = watchMemory();
  const { exitCode, stdout, stderr } = await runCli(["audit", "verify", file], env);
  if (exitCode !== 0) throw new Error(`The log did not verify: ${stderr}${stdout}`);
  return peakMegabytes();
}
