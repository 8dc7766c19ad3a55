import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { COASTAL } from "../../src/demo/groups.ts";
import { fill } from "../../src/demo/load/index.ts";
import { asOperator } from "../../src/engine/pipeline/operation.ts";
import { DAY_MS } from "../../src/kernel/dates.ts";
import { servicesOf } from "../../src/wiring.ts";
import { advanceClock } from "../support/worker/clock.ts";
import { newGroup } from "../support/worker/group.ts";

test("the demo's other two hotels pass every check, and still do days later", {
  tags: ["slow"],
}, async () => {
  const group = await newGroup({ hotels: [] });
  for (const days of [0, 5]) {
    advanceClock(days * DAY_MS);
    await fill(await asOperator(servicesOf(env), group.id), COASTAL);
    const { checks } = await (await group.as("finance")).call("run_morning_checks");
    const others = checks.filter(({ property }) => property !== "cape-harbour");
    expect(others).toHaveLength(10);
    expect(others.filter(({ status }) => status !== "pass")).toEqual([]);
  }
});
