import { groupPath } from "../../../src/cli/api.ts";
import { MAX_CALLS_PER_MINUTE } from "../../../src/kernel/limits.ts";
import { type Measure, type Measured, type Scale, verdict } from "../measure.ts";
import { type Call, compare, type Pace } from "../rounds.ts";
import { GROUP } from "../sample.ts";
import type { Row, Source } from "../scale/files.ts";
import { withBookings } from "../scale/load.ts";
import { callTool } from "../wire.ts";

const MAX_SLOWDOWN = 1.5;
const SAMPLE_SIZE = 1000;
/** A prime, so that even a short round asks for bookings from all over the sample. */
const STRIDE = 7919;

const WAYS = [
  { by: "id", tool: "lookup_booking", argument: "booking_id", column: "booking_id" },
  { by: "email", tool: "lookup_booking", argument: "guest_email", column: "guest_email" },
  { by: "name", tool: "list_bookings", argument: "query", column: "guest_name" },
] as const;

interface Desk {
  readonly url: URL;
  readonly key: string;
  readonly sample: readonly Row[];
}

export const lookups: Measure<Scale> = {
  name: "lookups",
  title: "lookups among few and many bookings",

  run: ({ source, sizes }, pace) =>
    withDesk(source, sizes.few, (few) => withDesk(source, sizes.all, (all) => race(few, all, sizes, pace))),
};

async function race(few: Desk, all: Desk, sizes: Scale["sizes"], pace: Pace): Promise<Measured> {
  const json = [];
  for (const way of WAYS) {
    const figures = await compare({ few: lookUp(few, way), all: lookUp(all, way) }, 1, pace);
    const slowdown = figures.all.p50Ms / figures.few.p50Ms;
    json.push({ by: way.by, few_p50_ms: figures.few.p50Ms, all_p50_ms: figures.all.p50Ms, slowdown });
  }
  const rows = json.map(({ by, few_p50_ms, all_p50_ms, slowdown }) => ({
    by,
    [`p50 ms at ${sizes.few}`]: few_p50_ms.toFixed(1),
    [`p50 ms at ${sizes.all}`]: all_p50_ms.toFixed(1),
    slowdown: `${slowdown.toFixed(2)} (${verdict(slowdown, MAX_SLOWDOWN)})`,
  }));
  return { json, rows };
}

function withDesk(source: Source, rows: number, work: (desk: Desk) => Promise<Measured>): Promise<Measured> {
  return withBookings(source, rows, async ({ rejected }, server) => {
    const rights = { role: "front_desk", email: "desk@example.com", rate_limit: MAX_CALLS_PER_MINUTE };
    const { key } = await server.admin<{ key: string }>("POST", groupPath(GROUP, "keys"), rights);
    return work({ url: new URL(server.url), key, sample: await sampleOf(source, rows, new Set(rejected)) });
  });
}

/** Spread evenly over the file. */
async function sampleOf(source: Source, rows: number, rejected: ReadonlySet<number>): Promise<Row[]> {
  const step = Math.ceil(rows / SAMPLE_SIZE);
  const sample: Row[] = [];
  let number = 1;
  for await (const row of source.rows(rows)) {
    number += 1;
    if (number % step === 0 && row.guest_email && !rejected.has(number)) sample.push(row);
  }
  return sample;
}

function lookUp({ url, key, sample }: Desk, { tool, argument, column }: (typeof WAYS)[number]): Call {
  let calls = 0;
  return async () => {
    const wanted = sample[(calls++ * STRIDE) % sample.length]?.[column];
    const result = await callTool<{ bookings: Row[] }>(url, key, tool, { [argument]: wanted });
    const isWanted = (booking: Row): boolean => booking[column]?.toLowerCase() === wanted?.toLowerCase();
    if (!result.structuredContent.bookings.some(isWanted)) {
      throw new Error(`Asked for ${wanted} and got ${JSON.stringify(result)}`);
    }
  };
}
