import { lookUp } from "../look-up.ts";
import type { Measure, Measured } from "../measure.ts";
import { columnsOf, compare, type Figures, type Pace } from "../rounds.ts";
import { type Runtime, type ServerName, startRuntime } from "../runtime.ts";
import { createKeys, seed } from "../seed.ts";

const CALLERS = [1, 16, 64];
const TRIP_MS = 5;

interface Level {
  readonly callers: number;
  readonly figures: Record<ServerName, Figures>;
}

export const throughput: Measure = { name: "throughput", title: "lookup_booking", run: race };

export const delayed: Measure = {
  name: "delayed",
  title: `lookup_booking, with ${TRIP_MS} ms on each call of an object or of D1`,

  async run(_runtime, pace) {
    const runtime = await startRuntime(TRIP_MS);
    try {
      await seed(runtime);
      return await race(runtime, pace);
    } finally {
      await runtime.stop();
    }
  },
};

async function race(runtime: Runtime, pace: Pace): Promise<Measured> {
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
  return Object.entries(figures).map(([server, own]) => ({
    callers,
    server,
    ...columnsOf(own),
    "against plain": (own.perSecond / figures.plain.perSecond).toFixed(2),
  }));
}
