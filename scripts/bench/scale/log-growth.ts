// What a long log costs beside a short one.
import type { AuditRecord } from "../../../src/engine/audit/record.ts";
import { type Measured, verdict } from "../measure.ts";
import { type Call, compare, type Pace } from "../rounds.ts";
import { sampleBooking } from "../sample.ts";
import { callTool } from "../wire.ts";
import { bookingAt, type LongLog, subjectAt } from "./long-log.ts";

export interface Figure {
  readonly name: string;
  readonly unit: string;
  readonly short: number;
  readonly long: number;
}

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

export async function timeCalls(short: LongLog, long: LongLog, pace: Pace): Promise<Figure[]> {
  const figures = [];
  for (const [name, callOn] of Object.entries(CALLS)) {
    const times = await compare({ short: callOn(short), long: callOn(long) }, 1, pace);
    figures.push({ name, unit: "p50 ms", short: times.short.p50Ms, long: times.long.p50Ms });
  }
  return figures;
}

export function growthOf(figures: readonly Figure[], maxGrowth: number): Measured {
  const json = figures.map((figure) => ({ ...figure, growth: figure.long / figure.short }));
  const rows = json.map(({ name, unit, short, long, growth }) => ({
    measure: `${name}, ${unit}`,
    "short log": short.toFixed(1),
    "long log": long.toFixed(1),
    growth: `${growth.toFixed(2)} (${verdict(growth, maxGrowth)})`,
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
