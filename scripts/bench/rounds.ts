import { median, percentile, spreadPercent } from "./statistics.ts";

/** Makes one call, and throws unless the reply is the right one. */
export type Call = (caller: number, turn: number) => Promise<void>;

export interface Pace {
  readonly rounds: number;
  readonly roundMs: number;
  readonly warmUpMs: number;
}

export interface Figures {
  readonly perSecond: number;
  readonly spreadPercent: number;
  readonly p50Ms: number;
  readonly p99Ms: number;
}

interface Round {
  readonly perSecond: number;
  readonly latenciesMs: readonly number[];
}

/** Each caller sends its next call when the last is answered. Calls under way at the end count, and so does their time. */
export async function drive(call: Call, callers: number, durationMs: number): Promise<Round> {
  const latenciesMs: number[] = [];
  const start = performance.now();
  let turn = 0;
  async function keepCalling(caller: number): Promise<void> {
    do {
      const sent = performance.now();
      await call(caller, turn++);
      latenciesMs.push(performance.now() - sent);
    } while (performance.now() - start < durationMs);
  }
  await Promise.all(Array.from({ length: callers }, (_, caller) => keepCalling(caller)));
  return { perSecond: (1000 * latenciesMs.length) / (performance.now() - start), latenciesMs };
}

/** Rounds are interleaved, and a different contender opens each, so that a slow spell hurts all alike. */
export async function compare<Name extends string>(
  calls: Readonly<Record<Name, Call>>,
  callers: number,
  pace: Pace,
): Promise<Record<Name, Figures>> {
  const contenders = Object.entries<Call>(calls).map(([name, call]) => ({
    name,
    call,
    rounds: [] as Round[],
  }));
  for (const { call } of contenders) await drive(call, callers, pace.warmUpMs);
  for (let round = 0; round < pace.rounds; round++) {
    const first = round % contenders.length;
    for (const { call, rounds } of [...contenders.slice(first), ...contenders.slice(0, first)]) {
      rounds.push(await drive(call, callers, pace.roundMs));
    }
  }
  const figures = contenders.map(({ name, rounds }) => [name, summarise(rounds)]);
  return Object.fromEntries(figures) as Record<Name, Figures>;
}

function summarise(rounds: readonly Round[]): Figures {
  const rates = rounds.map((round) => round.perSecond);
  const latencies = rounds.flatMap((round) => round.latenciesMs);
  return {
    perSecond: median(rates),
    spreadPercent: spreadPercent(rates),
    p50Ms: percentile(latencies, 50),
    p99Ms: percentile(latencies, 99),
  };
}

export function columnsOf({ perSecond, spreadPercent, p50Ms, p99Ms }: Figures): Record<string, string> {
  return {
    "calls/s": perSecond.toFixed(0),
    spread: `${spreadPercent.toFixed(0)}%`,
    "p50 ms": p50Ms.toFixed(1),
    "p99 ms": p99Ms.toFixed(1),
  };
}
