import type { AuditRecord } from "../../../src/engine/audit/record.ts";
import { runCli } from "../../support/cli.ts";
import { type Measure, type Measured, type Scale, verdict } from "../measure.ts";
import { type Call, compare, type Pace } from "../rounds.ts";
import { sampleBooking } from "../sample.ts";
import { watchMemory } from "../scale/load.ts";
import { bookingAt, type LongLog, subjectAt, withLog } from "../scale/long-log.ts";
import { callTool } from "../wire.ts";

const MAX_GROWTH = 1.5;
/** A prime, so that even a short round asks about all parts of the log. */
const STRIDE = 104_729;
/** The records of setting up, which are about no booking. */
const SET_UP_RECORDS = 20;

/** Lookups come last, as their records lengthen the short log most. */
const CALLS: Readonly<Record<string, (log: LongLog) => Call>> = {
  "page, unfiltered": (log) => readPage(log, () => ({})),
  "page by booking": (log) => readPage(log, (seq) => ({ booking: bookingAt(seq) })),
  "page by person": (log) => readPage(log, (seq) => ({ subject: subjectAt(seq) })),
  lookup_booking: lookUp,
};

export const audit: Measure<Scale> = {
  name: "audit",
  title: "a short and a long audit log",

  run: ({ sizes }, pace) =>
    withLog(sizes.most, (long) => withLog(sizes.few, (short) => race(short, long, pace))),
};

async function race(short: LongLog, long: LongLog, pace: Pace): Promise<Measured> {
  const figures = [];
  for (const [name, callOn] of Object.entries(CALLS)) {
    const times = await compare({ short: callOn(short), long: callOn(long) }, 1, pace);
    figures.push({ name, unit: "p50 ms", short: times.short.p50Ms, long: times.long.p50Ms });
  }
  const peaks = { short: await peakOfVerifying(short), long: await peakOfVerifying(long) };
  figures.push({ name: "audit verify", unit: "peak MB", ...peaks });

  const json = figures.map((figure) => ({ ...figure, growth: figure.long / figure.short }));
  const rows = json.map((figure) => ({
    measure: `${figure.name}, ${figure.unit}`,
    [`at ${short.size}`]: figure.short.toFixed(1),
    [`at ${long.size}`]: figure.long.toFixed(1),
    growth: `${figure.growth.toFixed(2)} (${verdict(figure.growth, MAX_GROWTH)})`,
  }));
  return { json, rows };
}

function readPage(log: LongLog, wantedAt: (seq: number) => Partial<AuditRecord>): Call {
  let calls = 0;
  return async () => {
    const { booking, subject } = wantedAt(
      SET_UP_RECORDS + ((calls++ * STRIDE) % (log.size - SET_UP_RECORDS)),
    );
    const filter = { booking_id: booking, person: subject };
    const result = await callTool<{ records: AuditRecord[] }>(
      log.url,
      log.auditorKey,
      "get_audit_log",
      filter,
    );
    const { records } = result.structuredContent;
    const isWanted = (record: AuditRecord): boolean =>
      (!booking || record.booking === booking) && (!subject || record.subject === subject);
    if (records.length === 0 || !records.every(isWanted)) {
      throw new Error(`Asked for ${JSON.stringify(filter)} and got ${JSON.stringify(result)}`);
    }
  };
}

function lookUp({ url, deskKey }: LongLog): Call {
  return async (_, turn) => {
    await callTool(url, deskKey, "lookup_booking", { booking_id: sampleBooking(turn).booking_id });
  };
}

async function peakOfVerifying({ file }: LongLog): Promise<number> {
  const { env, peakMegabytes } = watchMemory();
  const { exitCode, stdout, stderr } = await runCli(["audit", "verify", file], env);
  if (exitCode !== 0) throw new Error(`The log did not verify: ${stderr}${stdout}`);
  return peakMegabytes();
}
