import type { Measure, Measured } from "../measure.ts";
import { type Call, compare, type Figures } from "../rounds.ts";
import type { ServerName } from "../runtime.ts";
import { sampleBooking } from "../sample.ts";
import { createKeys } from "../seed.ts";
import { callTool } from "../wire.ts";

const CALLERS = [1, 16, 64];

interface Level {
  readonly callers: number;
  readonly figures: Record<ServerName, Figures>;
}

export const throughput: Measure = {
  name: "throughput",
  title: "lookup_booking",

  async run(runtime, pace) {
    const keys = await createKeys(runtime, "front_desk", Math.max(...CALLERS));
    const { governed, plain, floor } = runtime.urls;
    const calls = {
      governed: lookUp(governed, keys, { isRecorded: true }),
      plain: lookUp(plain, keys),
      floor: lookUp(floor, keys),
    };
    const levels: Level[] = [];
    for (const callers of CALLERS) levels.push({ callers, figures: await compare(calls, callers, pace) });
    return { json: levels.map(asJson), rows: levels.flatMap(asRows) };
  },
};

function lookUp(server: URL, keys: readonly string[], { isRecorded = false } = {}): Call {
  return async (caller, turn) => {
    const { booking_id, guest_name } = sampleBooking(turn);
    const result = await callTool<{ bookings: { guest_name: string }[] }>(
      server,
      keys[caller] ?? "",
      "lookup_booking",
      { booking_id },
    );
    if (result.structuredContent.bookings[0]?.guest_name !== guest_name) {
      throw new Error(`Asked for ${booking_id} and got ${JSON.stringify(result)}`);
    }
    if (isRecorded && !result._meta?.["hotel-tools/receipt"])
      throw new Error("A reply came with no receipt.");
  };
}

function asJson({ callers, figures }: Level): object {
  return {
    callers,
    governed_per_second: Math.round(figures.governed.perSecond),
    plain_per_second: Math.round(figures.plain.perSecond),
    floor_per_second: Math.round(figures.floor.perSecond),
  };
}

function asRows({ callers, figures }: Level): Measured["rows"] {
  return Object.entries(figures).map(([server, { perSecond, spreadPercent, p50Ms, p99Ms }]) => ({
    callers,
    server,
    "calls/s": perSecond.toFixed(0),
    spread: `${spreadPercent.toFixed(0)}%`,
    "p50 ms": p50Ms.toFixed(1),
    "p99 ms": p99Ms.toFixed(1),
    "against plain": (perSecond / figures.plain.perSecond).toFixed(2),
  }));
}
