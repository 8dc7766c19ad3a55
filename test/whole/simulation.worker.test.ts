import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { HOUR_MS } from "../../src/kernel/dates.ts";
import { countEach } from "../support/worker/assistant.ts";
import { advanceClock, setClock } from "../support/worker/clock.ts";
import { everythingStored } from "../support/worker/database.ts";
import { fakeAddresses, ignoreAbort, ringIfDue } from "../support/worker/outbox.ts";
import { DELIVERY_FAULTS, deliverTheRest } from "./simulation/deliveries.ts";
import { BATCH_FAULTS, breakLinks, OBJECT_FAULTS } from "./simulation/faults.ts";
import { INVARIANTS } from "./simulation/invariants.ts";
import { POSTING_FAULTS, postTheRest } from "./simulation/posting.ts";
import { replayWave } from "./simulation/replay.ts";
import { writeScript } from "./simulation/script.ts";
import { storedRequests, storedSales } from "./simulation/stored.ts";
import { makeCall, openGroup, prepareCall } from "./simulation/world.ts";

const SEED = env.SIMULATION_SEED || "1";

const FAULTS = [
  ...Object.keys({ ...BATCH_FAULTS, ...DELIVERY_FAULTS, ...POSTING_FAULTS }),
  ...OBJECT_FAULTS.map(({ name }) => name),
];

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
  ...["agreed", "by a second manager", "credit approved", "refund approved"].map(
    (step) => `approve_request ${step}`,
  ),
  ...["cancellation", "price_override"].flatMap((kind) => [
    `approve_request ${kind} approved`,
    `approve_request ${kind} done`,
  ]),
  ...[
    "reverse_credit reversed",
    "reverse_credit reversed after posting",
    "update_request reversed after posting",
  ],
  ...["conflict: things changed", "conflict: called off", "conflict: stay is over", "invalid: not ticked"],
  ...["denied: own request", "denied: second click"],
  ...["invalid: above the total", "invalid: below its credits", "invalid: not received"],
  "conflict: the PMS connection has it",
  ...["posted", "not on the folio", "returned to staff", "called off"].map(
    (step) => `credit to the PMS: ${step}`,
  ),
  "reversal to the PMS: posted",
  ...["given up at once", "given up after a day"],
];

/** The short run is the start of the long one, up to where each kind of object fault has struck. */
const SIZES = {
  short: {
    waves: 2 * OBJECT_FAULTS.length,
    leastCalls: 320,
    mustOccur: [...FAULTS, "ok", "unavailable", "credit to the PMS: posted"],
  },
  long: { waves: Number.POSITIVE_INFINITY, leastCalls: 2688, mustOccur: MUST_OCCUR },
};
const SIZE = env.SIMULATION || "short";
const { waves, leastCalls, mustOccur } = SIZES[SIZE];

async function runWave({ calls, batchFaults, objectFault, deliveryFault }, { groups, links, filed, saw }) {
  const prepared = await Promise.all(calls.map((call) => prepareCall(groups[call.group], call, filed)));
  for (const { id, index, chat } of groups) {
    links.get(id).faults = [...batchFaults[index]];
    chat.fault = { ...deliveryFault };
  }
  const underWay = prepared.map((call) => makeCall(groups[call.group], call, filed));
  // Deliveries then meet the wave's calls and its faults.
  const alarms = Promise.all(groups.map((group) => ringIfDue(group).catch(ignoreAbort)));
  if (objectFault) {
    const { name, strike, group, person, whenIdle, afterAnswers } = objectFault;
    await (whenIdle ? Promise.all([...underWay, alarms]) : someOf(underWay, afterAnswers));
    await strike(groups[group], person);
    saw(name);
  }
  const made = await Promise.all(underWay);
  await alarms;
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
  const events = [];
  const saw = (event) => events.push(event);
  const addresses = fakeAddresses();
  const groups = [await openGroup(0, addresses, saw), await openGroup(1, addresses, saw)];
  const links = breakLinks(
    groups.map(({ id }) => id),
    saw,
  );
  const world = { groups, links, saw, filed: new Map() };
  const calls = [];
  const madeIn = (group, made) => made.filter((call) => call.group === group.index);

  for (const wave of writeScript(SEED).slice(0, waves)) {
    advanceClock(wave.clockStep);
    for (const group of groups) {
      group.model.moveTo(Date.now());
      if (calls.length === 0 || wave.clockStep > HOUR_MS) await group.signIn();
    }
    const made = await runWave(wave, world);
    for (const group of groups) replayWave(group, madeIn(group, made), await group.newRecords(), saw);
    calls.push(...made);
  }

  await postTheRest(groups[0], saw);
  for (const group of groups) await deliverTheRest(group, saw);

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
}, 360_000);
