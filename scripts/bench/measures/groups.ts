import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE_MS, SECOND_MS } from "../../../src/kernel/dates.ts";
import { type Measure, type Measured, type Scale, verdict } from "../measure.ts";
import { type Runtime, startRuntime } from "../runtime.ts";

/** Counting ends when no group has been signed for this long. */
const PATIENCE_MS = MINUTE_MS;

export const groups: Measure<Scale> = {
  name: "groups",
  title: "the hourly checkpoint of many groups",

  async run({ sizes }) {
    const runtime = await startRuntime();
    try {
      return await oneHour(runtime, sizes.groups);
    } finally {
      await runtime.stop();
    }
  },
};

async function oneHour({ admin, miniflare }: Runtime, count: number): Promise<Measured> {
  for (let made = 0; made < count; made++) {
    await admin.request("POST", "/groups", { id: `group-${made}`, name: `Group ${made}` });
  }
  const database = await miniflare.getD1Database("DB", "plain");
  const counting = database.prepare(
    "SELECT count(DISTINCT hotel_group_id) AS signed, count(*) AS checkpoints FROM checkpoints",
  );
  const worker = await miniflare.getWorker("governed");

  const start = performance.now();
  const { outcome } = await worker.scheduled({ cron: "0 * * * *" });
  const triggerSeconds = (performance.now() - start) / SECOND_MS;

  let counted = { signed: 0, checkpoints: 0 };
  let lastSignedAt = performance.now();
  while (counted.signed < count && performance.now() - lastSignedAt < PATIENCE_MS) {
    await sleep(SECOND_MS / 4);
    const latest = (await counting.first()) as typeof counted;
    if (latest.signed > counted.signed) lastSignedAt = performance.now();
    counted = latest;
  }
  const lastSeconds = (lastSignedAt - start) / SECOND_MS;
  const missed = count - counted.signed;
  return {
    json: { groups: count, ...counted, outcome, triggerSeconds, lastSeconds },
    rows: [
      {
        groups: count,
        checkpoints: counted.checkpoints,
        "groups without one": `${missed} (${verdict(missed, 0)})`,
        trigger: `${outcome} in ${triggerSeconds.toFixed(1)} s`,
        "last signed after": `${lastSeconds.toFixed(1)} s`,
      },
    ],
  };
}
