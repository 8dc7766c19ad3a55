import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ACCOUNTS } from "../../../src/demo/finance/books.ts";
import { datesEndingOn } from "../../../src/kernel/dates.ts";
import { setClock } from "../../support/worker/clock.ts";
import { atConsole } from "../../support/worker/console.ts";
import { newFinanceGroup, property, zar } from "../../support/worker/story.ts";

const LAST = "2031-05-06";
const DATES = datesEndingOn(LAST, 6);

const till = (date, check_number, tender, amount, more) => ({
  closed_at: `${date} 13:00`,
  outlet: "Grill",
  check_number,
  tender,
  amount,
  ...more,
});
const line = (date, posting_id, amount, more) => ({ date, posting_id, amount, room: "214", ...more });
const processed = (date, type, gross) => ({ occurred_at: `${date} 13:00`, type, gross });
const spend = (date, channel, cost) => ({ date, channel, campaign: "All", cost });

/** `files` are pairs of a feed and its rows, imported in that order on the morning after the last day. */
async function hotelWith(files) {
  setClock("2031-05-07T10:00:00Z");
  const group = await newFinanceGroup();
  const add = async (feed, rows) =>
    expect(
      await group.load(
        feed,
        rows.map((row) => ({ ...row, property })),
      ),
    ).toMatchObject({ rejected: [] });
  await group.load("accounts", ACCOUNTS);
  for (const [feed, rows] of files) await add(feed, rows);
  return { ...group, add };
}

test("a day that the processor's report lacks is not in transit, and the result and the page name it", async () => {
  const [first, second, third] = DATES.slice(-3);
  const group = await hotelWith([
    ["pos_checks", [first, second, third].map((date, at) => till(date, at, "card", 100 + at))],
    ["postings", [first, second, third].map((date) => line(date, "N", 900))],
    ["settlements", [processed(first, "sale", 100), processed(third, "sale", 102)]],
  ]);
  for (const date of [second, third]) {
    expect(await group.check("card_clearing", { date })).toMatchObject({
      status: "no_data",
      totals: { in_transit: zar("0.00"), earlier_in_transit: zar("0.00") },
      not_checked: [`Not checked: 101.00 ZAR of card takings, since settlements has nothing for ${second}.`],
      rests_on: [
        {},
        {},
        { feed: "settlements", days: `${first}, ${third}` },
        { feed: "bank_lines", days: null, as_of: null },
      ],
    });
  }
  const page = await (await atConsole(group, "manager")).get(`finance/checks/${property}/card_clearing`);
  expect(page.text).toMatch(/No data.*nothing for 2031-05-05.*What this rests on.*bank_lines.*Never/);
  await group.add("settlements", [processed(second, "fee", -1)]);
  expect(await group.check("card_clearing")).toMatchObject({
    status: "pass",
    totals: { earlier_in_transit: zar("101.00") },
    not_checked: [],
  });
});

test("desk payments are not judged, and get no journal, until the PMS's day is there", async () => {
  const { add, check, finance } = await hotelWith([
    ["pos_checks", [till(LAST, 1, "card", 100)]],
    [
      "settlements",
      [
        processed(LAST, "sale", 100),
        processed(LAST, "sale", 900),
        { ...processed(LAST, "refund", 40), transaction_id: "r1" },
      ],
    ],
  ]);
  const unjudged = { status: "no_data", exceptions: [], not_checked: [expect.stringContaining("postings")] };
  expect(await check("card_clearing")).toMatchObject(unjudged);
  await add("postings", [line(DATES[3], "N", 900)]);
  expect(await check("card_clearing")).toMatchObject(unjudged);
  const lines = [
    { account: "4900", debit: 40 },
    { account: "1150", credit: 40 },
  ];
  const journal = { property, lines, exception_id: `card/${LAST}/refund/r1`, reason: "A refund" };
  expect(await finance.refusal("propose_journal", journal)).toMatch(/^not_found/);

  await add("postings", [line(LAST, "P", -900, { type: "payment", description: "Visa" })]);
  expect((await check("card_clearing")).exceptions).toMatchObject([
    { fix: null, advice: expect.stringContaining(DATES[4]) },
  ]);
  await add("postings", [line(DATES[4], "N", 900)]);
  expect((await check("card_clearing")).exceptions).toMatchObject([
    { exception_id: journal.exception_id, fix: { tool: "propose_journal" } },
  ]);
});

test("a credit from before the postings begin, or a day missing since, is not passed", async () => {
  setClock(`${DATES[3]}T10:00:00Z`);
  const group = await newFinanceGroup();
  await group.addBookings([{ booking_id: "B1", property }]);
  await (await group.as("manager")).call("issue_credit_request", {
    booking_id: "B1",
    amount: 30,
    reason: "Noise",
  });
  setClock("2031-05-07T10:00:00Z");
  const statuses = [];
  for (const row of [line(LAST, "N", 900), line(DATES[3], "C", -30), line(DATES[4], "N", 900)]) {
    await group.load("postings", [{ ...row, property }]);
    statuses.push((await group.morning()).credits);
  }
  expect(statuses).toEqual(["no_data", "no_data", "pass"]);
});

test("a check closed twice passes as reopened, and gets no fix where it could as well be split", async () => {
  const twice = (number, tender, [first, second], room = "214") => [
    till(LAST, number, tender, first, { room: "214" }),
    till(LAST, number, tender, second, { room, closed_at: `${LAST} 13:20` }),
  ];
  const posted = (number, amount, more) => line(LAST, number, amount, { check_number: number, ...more });
  const { add, check, finance } = await hotelWith([
    ["pos_checks", [...twice(777, "room", [50, 65]), ...twice(778, "card", [51, 66])]],
    ["postings", [posted(777, 65)]],
    ["settlements", [processed(LAST, "sale", 66)]],
  ]);
  expect(await check("room_charges")).toMatchObject({
    status: "pass",
    summary: expect.stringMatching(/reopened.*777.*split/),
    totals: { signed: zar("65.00") },
  });
  expect(await check("card_clearing")).toMatchObject({
    status: "pass",
    totals: { taken: zar("66.00"), in_transit: zar("0.00") },
  });

  await add("pos_checks", [
    ...twice(801, "room", [80, 80]),
    ...twice(802, "room", [50, 65], "215"),
    ...twice(803, "room", [50, 65]),
    ...twice(804, "room", [50, 65]),
  ]);
  await add("postings", [posted(801, 80), posted(802, 65, { room: "215" }), posted(803, 50)]);
  expect((await check("room_charges")).exceptions).toMatchObject(
    ["801", "802", "803", "804"].map((check_number) => ({
      check_number,
      fix: null,
      advice: expect.stringContaining("split payment"),
    })),
  );
  expect(
    await finance.refusal("propose_folio_charge", { property, check_number: "801", reason: "Short" }),
  ).toMatch(/^conflict.*split payment/);
});

/** One file for each feed of a day on which everything adds up. No two amounts are alike. */
function filesOn(date, at) {
  return {
    pos_checks: [
      till(date, 10 + at, "room", 200 + at, { room: "214" }),
      till(date, 20 + at, "card", 100 + at),
    ],
    postings: [
      line(date, "C", 200 + at, { check_number: 10 + at }),
      line(date, "P", -900 - at, { type: "payment", description: "Visa" }),
      line(date, "R", 40 + at, { type: "payment", description: "Visa refund" }),
    ],
    settlements: [
      processed(date, "sale", 100 + at),
      processed(date, "sale", 900 + at),
      processed(date, "refund", 40 + at),
      processed(date, "payout", 960 + at),
    ],
    bank_lines: [{ date, amount: 960 + at, description: "Card settlement" }],
    google: [spend(date, "Google", 100)],
    meta: [spend(date, "Meta", 100)],
  };
}

const FILES = DATES.flatMap((date, at) =>
  Object.entries(filesOn(date, at)).map(([source, rows]) => ({ source, date, rows })),
);
const SOURCES = Object.keys(filesOn(LAST, 0));
const BUDGETS = ["Google", "Meta"].map((channel) => ({ month: "2031-05", channel, amount: 3100 }));

/** Each is one more row in one file, and makes that day's check wrong. */
const FAULTS = [
  ["room_charges", "pos_checks", (date) => till(date, 99, "room", 77, { room: "214" })],
  ["room_charges", "postings", (date) => line(date, "again", 77, { check_number: 10 + DATES.indexOf(date) })],
  ["card_clearing", "pos_checks", (date) => till(date, 99, "card", 77)],
  ["card_clearing", "postings", (date) => line(date, "lost", -77, { type: "payment", description: "Visa" })],
  ["card_clearing", "settlements", (date) => processed(date, "refund", 77)],
  ["card_clearing", "settlements", (date) => processed(date, "payout", 77)],
  ["ad_spend", "meta", (date) => ({ ...spend(date, "Meta", 77), campaign: "Extra" })],
];

/** Neighbouring files of one source go in as one, so that a run takes few imports. */
function inBatches(files) {
  const batches = Map.groupBy(files, ({ source, date }) => `${source} ${DATES.indexOf(date) % 2}`);
  return [...batches.values()].map((batch) => [
    ["google", "meta"].includes(batch[0].source) ? "ad_spend" : batch[0].source,
    batch.flatMap(({ rows }) => rows),
  ]);
}

const anyOrder = fc.shuffledSubarray(FILES, { minLength: FILES.length });
const losses = fc.record({
  sources: fc.subarray(SOURCES, { maxLength: 1 }),
  files: fc.subarray(FILES, { maxLength: 8 }),
});
const isLost = (file, { sources, files }) => sources.includes(file.source) || files.includes(file);

test.each(FAULTS.map((fault, at) => [...fault.slice(0, 2), at]))(
  "a fault of %s in %s is never passed, whichever feeds and days are lost (%i)",
  { tags: ["slow"] },
  async (check, source, at) => {
    const neverPasses = async (order, lost, date, losesFault) => {
      const isFaulty = (file) => file.source === source && file.date === date;
      const files = order
        .filter((file) => (isFaulty(file) ? !losesFault : !isLost(file, lost)))
        .map((file) => (isFaulty(file) ? { ...file, rows: [...file.rows, FAULTS[at][2](date)] } : file));
      const group = await hotelWith([["budgets", BUDGETS], ...inBatches(files)]);
      expect((await group.check(check, { date })).status).not.toBe("pass");
    };
    // Early enough for a taking or a payout to be late.
    const date = fc.constantFrom(...DATES.slice(0, 3));
    for (const losesFault of [true, false]) {
      await fc.assert(fc.asyncProperty(anyOrder, losses, date, fc.constant(losesFault), neverPasses), {
        seed: 18 + at,
        numRuns: 1,
        endOnFailure: true,
      });
    }
  },
);

test("clean books with files lost ask for no fix, and pass once the rest arrives in any order", {
  tags: ["slow"],
}, async () => {
  const heals = async (order, lost) => {
    const { late = [], early = [] } = Object.groupBy(order, (file) =>
      isLost(file, lost) ? "late" : "early",
    );
    const group = await hotelWith([["budgets", BUDGETS], ...inBatches(early)]);
    for (const date of DATES) {
      const has = (...sources) => !late.some((file) => file.date === date && sources.includes(file.source));
      const [rooms, cards] = await Promise.all(
        ["room_charges", "card_clearing"].map((name) => group.check(name, { date })),
      );
      expect([...rooms.exceptions, ...cards.exceptions].filter(({ fix }) => fix !== null)).toEqual([]);
      expect(rooms.status).toBe(has("pos_checks", "postings") ? "pass" : "no_data");
      if (!has("pos_checks", "postings", "settlements")) expect(cards.status).not.toBe("pass");
    }
    const hasAds = !late.some(({ source }) => ["google", "meta"].includes(source));
    expect((await group.morning()).ad_spend).toBe(hasAds ? "pass" : "no_data");
    for (const [feed, rows] of inBatches(late)) await group.add(feed, rows);
    expect(await group.morning()).toMatchObject({
      room_charges: "pass",
      card_clearing: "pass",
      ad_spend: "pass",
    });
  };
  await fc.assert(fc.asyncProperty(anyOrder, losses, heals), { seed: 18, numRuns: 3, endOnFailure: true });
});
