import { setTimeout as sleep } from "node:timers/promises";
import { groupPath } from "../../../src/cli/api.ts";
import type { PmsStatus } from "../../../src/features/pms/status.ts";
import { MINUTE_MS, SECOND_MS } from "../../../src/kernel/dates.ts";
import { type FakePms, startFakePms } from "../fake-pms.ts";
import { type Measure, verdict } from "../measure.ts";
import type { Runtime } from "../runtime.ts";
import { HOTEL } from "../sample.ts";
import { createKeys } from "../seed.ts";
import { percentile } from "../statistics.ts";
import { callTool } from "../wire.ts";

const SYSTEMS = ["apaleo", "mews", "opera"];
const RESERVATIONS = 10_000;
const MAX_SECONDS = 60;
const MAX_REQUESTS_A_MINUTE = 2;
/** Four minutes at the full pace, since folios are polled every second minute. */
const IDLE_ROUNDS = 120;
const BETWEEN_CALLS_MS = 100;
const GIVE_UP_MS = 10 * MINUTE_MS;

interface FirstLoad {
  readonly system: string;
  readonly reservations: number;
  readonly seconds: number;
  readonly pms_requests: number;
  readonly calls: number;
  readonly p50_ms: number;
  readonly slowest_ms: number;
}

export const pms: Measure = {
  name: "pms",
  title: "a PMS's first load, and its idle polling",

  async run(runtime, { roundMs }) {
    const fakes: FakePms[] = [];
    try {
      const loads: FirstLoad[] = [];
      for (const system of SYSTEMS) {
        const fake = await startFakePms(system, RESERVATIONS);
        fakes.push(fake);
        loads.push(await firstLoad(runtime, fake));
      }
      const idle = await requestsAMinute(fakes, IDLE_ROUNDS * roundMs);
      // A sync that has stopped costs nothing either.
      for (const { system } of fakes) await requirePolling(runtime, system);
      const json = loads.map((load, index) => ({
        ...load,
        idle_requests_a_minute: idle[index] ?? Number.NaN,
      }));
      const rows = json.map(({ idle_requests_a_minute: idle, ...load }) => ({
        PMS: load.system,
        reservations: load.reservations,
        seconds: `${load.seconds.toFixed(1)} (${verdict(load.seconds, MAX_SECONDS)})`,
        requests: load.pms_requests,
        "calls meanwhile": load.calls,
        "p50 ms": load.p50_ms.toFixed(0),
        "slowest ms": load.slowest_ms.toFixed(0),
        "idle requests a minute": `${idle.toFixed(2)} (${verdict(idle, MAX_REQUESTS_A_MINUTE)})`,
      }));
      return { json, rows };
    } finally {
      for (const fake of fakes) fake.close();
    }
  },
};

/** In a group of its own, named after the PMS, whose desk keeps calling. One refused call ends the benchmark. */
async function firstLoad(runtime: Runtime, { system, connection, requests }: FakePms): Promise<FirstLoad> {
  const { admin, urls } = runtime;
  await admin.request("POST", "/groups", { id: system, name: system });
  await admin.request("POST", groupPath(system, "properties"), HOTEL);
  const [key = ""] = await createKeys(runtime, "front_desk", 1, system);

  const latenciesMs: number[] = [];
  const start = performance.now();
  await admin.request("PUT", groupPath(system, "pms", HOTEL.id), connection);
  while ((await statusOf(runtime, system)).state !== "live") {
    const sent = performance.now();
    if (sent - start > GIVE_UP_MS) throw new Error(`The first load from ${system} did not end.`);
    await callTool(urls.governed, key, "list_bookings", { view: "arrivals" });
    latenciesMs.push(performance.now() - sent);
    await sleep(BETWEEN_CALLS_MS);
  }
  const seconds = (performance.now() - start) / SECOND_MS;

  const database = await runtime.miniflare.getD1Database("DB", "governed");
  const count = database.prepare("SELECT count(*) AS stored FROM bookings WHERE hotel_group_id = ?");
  const stored = await count.bind(system).first("stored");
  if (stored !== RESERVATIONS) throw new Error(`${stored} of ${system}'s reservations were stored.`);
  console.error(`${system} was loaded in ${seconds.toFixed(1)} s.`);
  return {
    system,
    reservations: stored,
    seconds,
    pms_requests: requests.length,
    calls: latenciesMs.length,
    p50_ms: percentile(latenciesMs, 50),
    slowest_ms: Math.max(...latenciesMs),
  };
}

async function requestsAMinute(fakes: readonly FakePms[], durationMs: number): Promise<number[]> {
  for (const { requests } of fakes) requests.length = 0;
  await sleep(durationMs);
  return fakes.map(({ requests }) => (requests.length * MINUTE_MS) / durationMs);
}

async function requirePolling(runtime: Runtime, system: string): Promise<void> {
  const { last_sync } = await statusOf(runtime, system);
  if (last_sync === null || Date.now() - Date.parse(last_sync) > 2 * MINUTE_MS)
    throw new Error(`${system} was last polled at ${last_sync}.`);
}

async function statusOf({ admin }: Runtime, system: string): Promise<PmsStatus> {
  const { hotels } = await admin.request<{ hotels: [PmsStatus] }>("GET", groupPath(system, "pms"));
  const [status] = hotels;
  if (status.last_error) throw new Error(`The sync with ${system} failed: ${status.last_error.message}`);
  return status;
}
