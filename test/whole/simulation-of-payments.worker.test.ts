import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { addDays, MINUTE_MS, SECOND_MS } from "../../src/kernel/dates.ts";
import { countEach } from "../support/worker/assistant.ts";
import { signedIn } from "../support/worker/clicks.ts";
import { advanceClock, setClock } from "../support/worker/clock.ts";
import { newGroup } from "../support/worker/group.ts";
import { abort, ignoreAbort, ledgerOf, ringIfDue, ringUntil } from "../support/worker/outbox.ts";
import { BATCH_FAULTS, breakLinks } from "./simulation/faults.ts";
import { MORE_STORIES, RATE, STORIES, WAVE_MS } from "./simulation/paying.ts";
import { PAYING_INVARIANTS } from "./simulation/paying-invariants.ts";
import { newRandom } from "./simulation/random.ts";
import { EVENT_FATES, openStripe, REFUND_FATES } from "./simulation/stripe.ts";

const SEED = env.SIMULATION_SEED || "1";
const SIZE = env.SIMULATION || "short";
const START = Date.parse("2031-06-02T10:00:00Z");

/** A run in which one of these never happened has proved too little. */
const MUST_OCCUR = [
  ...Object.keys({ ...BATCH_FAULTS, ...EVENT_FATES, ...REFUND_FATES }),
  ...["ledger aborted", "paid", "paid late, and taken again", "returned", "refund posted"],
];
const WHY_RETURNED = [
  "It was paid after the hold had ended, and the booking could not be made again.",
  "It was paid for a booking that had been cancelled.",
  "It was paid at a price that had since changed.",
  "The booking had already been paid.",
];

/** Each story is told `rounds` times, from any of the first `spread` waves. */
const { stories, rounds, spread, mustOccur } = {
  short: { stories: STORIES, rounds: 1, spread: 1, mustOccur: MUST_OCCUR },
  long: {
    stories: { ...STORIES, ...MORE_STORIES },
    rounds: 3,
    spread: 8,
    mustOccur: [...MUST_OCCUR, ...WHY_RETURNED],
  },
}[SIZE];

const rowsOf = async (group, table) =>
  (await env.DB.prepare(`SELECT * FROM ${table} WHERE hotel_group_id = ?`).bind(group.id).all()).results;

/** One for each guest, with their steps by wave and all that a step needs. */
async function openStays(group, stripe, random) {
  const told = Array(rounds).fill(Object.values(stories)).flat();
  const nightOf = (index) => addDays("2031-07-01", index);
  const room = { property: "beach", room_type: "King", rooms: 1, rate: RATE, capacity: 2 };
  await group.load(
    "allotments",
    told.map((_, index) => ({ ...room, date: nightOf(index) })),
  );
  const [guest, desk, manager] = [
    await group.as("guest"),
    await group.as("front_desk"),
    await group.as("manager"),
  ];
  const approver = await signedIn(group, (await group.as("manager")).email, "manager");
  return Promise.all(
    told.map(async (story, index) => {
      const waves = [...Array(random.below(spread)).fill([]), ...story];
      const { offers } = await desk.call("search_hotels", {
        check_in: nightOf(index),
        check_out: nightOf(index + 1),
      });
      const own = {
        waves,
        offer_id: offers[0].offer_id,
        sessions: new Set(),
        random: newRandom(`${SEED} ${index}`),
      };
      return { ...own, guest, desk, manager, approver, stripe };
    }),
  );
}

/** The pay page waits for the outbox, whose retries wait for the clock. */
async function ringDuring(group, work) {
  let isOver = false;
  const ended = work.finally(() => {
    isOver = true;
  });
  async function ring() {
    while (!isOver) {
      await ringIfDue(group).catch(ignoreAbort);
      await scheduler.wait(10);
      advanceClock(SECOND_MS / 4);
    }
  }
  await Promise.all([ended, ring()]);
}

test(`no money is lost or paid back twice (SIMULATION=${SIZE} SIMULATION_SEED=${SEED})`, async () => {
  setClock(START);
  const events = [];
  const saw = (event) => events.push(event);
  const random = newRandom(SEED);
  const group = await newGroup();
  const stripe = await openStripe(group, random, saw);
  const stays = await openStays(group, stripe, random);
  const link = breakLinks([group.id], saw).get(group.id);

  for (let wave = 0; stays.some(({ waves }) => wave < waves.length); wave++) {
    setClock(Math.max(START + wave * WAVE_MS, Date.now()));
    link.faults.push(
      ...Object.keys(BATCH_FAULTS).flatMap((name) => [...Array(random.below(6)).fill(null), name]),
    );
    const underWay = stays.map(async (stay) => {
      for (const step of stay.waves[wave] ?? []) await step(stay);
    });
    const strike = async () => {
      await abort(ledgerOf(group));
      saw("ledger aborted");
    };
    await ringDuring(group, Promise.all([...underWay, stripe.catchUp().then(wave % 3 === 2 && strike)]));
    link.faults = [];
  }

  link.failsNextCheck = false;
  await ringUntil(group, async () => {
    advanceClock(5 * MINUTE_MS);
    await stripe.catchUp();
    expect(await rowsOf(group, "effects")).toEqual([]);
    expect((await rowsOf(group, "checkouts")).filter(({ status }) => status === "open")).toEqual([]);
    expect((await rowsOf(group, "requests")).filter((row) => row.posting && !row.reference)).toEqual([]);
  });

  const end = { fake: stripe.fake, stays, log: await group.records() };
  for (const table of ["bookings", "payments", "requests"]) end[table] = await rowsOf(group, table);
  for (const { tool, detail } of end.log) if (tool === "payment.settle") saw(detail);
  for (const { kind, status, details } of end.requests)
    saw(kind === "payment_return" ? details.split("goes back. ")[1] : `${kind} ${status}`);
  // Shown when the test fails.
  console.log(countEach(events));
  for (const check of Object.values(PAYING_INVARIANTS)) check(end);
  expect(mustOccur.filter((event) => !events.includes(event))).toEqual([]);
}, 120_000);
