import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { countEach } from "../support/worker/assistant.ts";
import { advanceClock, setClock } from "../support/worker/clock.ts";
import { everythingStored } from "../support/worker/database.ts";
import { BATCH_FAULTS, breakLinks, OBJECT_FAULTS } from "./simulation/faults.ts";
import { INVARIANTS } from "./simulation/invariants.ts";
import { replayWave } from "./simulation/replay.ts";
import { writeScript } from "./simulation/script.ts";
import { makeCall, openGroup, storedRequests, storedSales } from "./simulation/world.ts";

const SEED = env.SIMULATION_SEED || "1";

const FAULTS = [...Object.keys(BATCH_FAULTS), ...OBJECT_FAULTS.map(({ name }) => name)];

/** A run in which one of these never happened has proved too little. */
const MUST_OCCUR = [
  ...FAULTS,
  ...["check failed", "late batch overtook the next", "race lost"],
  ...["ok", "denied", "invalid", "not_found", "conflict", "unavailable", "unauthorized"],
  ...["repeat with a key", "repeat without a key"],
  ...["front_desk met the booking limit", "front_desk met the daily limit", "front_desk met the hold"],
  ...["manager met the booking limit", "manager met the daily limit"],
  ...["create_booking_request PENDING", "approve_credit_request approved"],
  ...["issue_credit_request issued", "issue_credit_request approved"],
  ...["update_request withdrawn", "update_request rejected", "update_request posted"],
  ...["create_booking pending", "apply_coupon pending", "pay_booking confirmed", "repeat of a sale"],
  ...["conflict: sold out", "conflict: too few points", "conflict: coupon used up", "conflict: hold lapsed"],
];

/** The short run is the start of the long one, up to where each kind of object fault has struck. */
const SIZES = {
  short: { waves: 2 * OBJECT_FAULTS.length, leastCalls: 240, mustOccur: [...FAULTS, "ok", "unavailable"] },
  long: { waves: Number.POSITIVE_INFINITY, leastCalls: 2000, mustOccur: MUST_OCCUR },
};
const SIZE = env.SIMULATION || "short";
const { waves, leastCalls, mustOccur } = SIZES[SIZE];

async function runWave({ calls, batchFaults, objectFault }, { groups, links, filed, saw }) {
  for (const { id, index } of groups) links.get(id).faults = [...batchFaults[index]];
  const underWay = calls.map((call) => makeCall(groups[call.group], call, filed));
  if (objectFault) {
    const { name, strike, group, person, whenIdle, afterAnswers } = objectFault;
    await (whenIdle ? Promise.all(underWay) : someOf(underWay, afterAnswers));
    await strike(groups[group], person);
    saw(name);
  }
  const made = await Promise.all(underWay);
  for (const link of links.values()) Object.assign(link, { faults: [], failsNextCheck: false });
  if (objectFault?.name === "key revoked") await groups[objectFault.group].addKey(objectFault.person);
  return made;
}

function someOf(promises, count) {
  let left = count;
  return new Promise((resolve, reject) => {
    for (const promise of promises) promise.then(() => left-- === 0 && resolve(), reject);
  });
}

test(`the rules hold through races, retries and faults (SIMULATION=${SIZE} SIMULATION_SEED=${SEED})`, async () => {
  setClock("2031-06-02T10:00:00Z");
  const groups = [await openGroup(0), await openGroup(1)];
  const events = [];
  const saw = (event) => events.push(event);
  const links = breakLinks(
    groups.map(({ id }) => id),
    saw,
  );
  const world = { groups, links, saw, filed: new Map() };
  const calls = [];
  const madeIn = (group, made) => made.filter((call) => call.group === group.index);

  for (const wave of writeScript(SEED).slice(0, waves)) {
    advanceClock(wave.clockStep);
    const made = await runWave(wave, world);
    for (const group of groups) replayWave(group, madeIn(group, made), await group.newRecords(), saw);
    calls.push(...made);
  }

  // Shown when the test fails.
  console.log(countEach(events));
  for (const group of groups) {
    const end = {
      group,
      other: groups[1 - group.index],
      calls: madeIn(group, calls),
      log: await group.records(),
      rows: await storedRequests(group),
      sales: await storedSales(group),
      stored: await everythingStored(group.id),
    };
    for (const [name, check] of Object.entries(INVARIANTS)) expect(() => check(end), name).not.toThrow();
  }
  expect(calls.length).toBeGreaterThanOrEqual(leastCalls);
  expect(mustOccur.filter((event) => !events.includes(event))).toEqual([]);
}, 240_000);
