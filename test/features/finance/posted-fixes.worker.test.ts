import { env } from "cloudflare:workers";
import { parse } from "csv-parse/sync";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ACCOUNTS } from "../../../src/demo/finance/books.ts";
import { addDays } from "../../../src/kernel/dates.ts";
import { setClock } from "../../support/worker/clock.ts";
import { atConsole, formOn } from "../../support/worker/console.ts";
import { newFinanceGroup, property, zar } from "../../support/worker/story.ts";

const DATE = "2031-05-10";
const day = (days) => addDays(DATE, days);

/** A hotel on the morning after DATE, whose clock moves a minute with every step. */
async function newHotel() {
  let [today, minute, count] = [1, 0, 0];
  const tick = () =>
    setClock(new Date(Date.parse(`${day(today)}T08:00:00Z`) + ++minute * 60_000).toISOString());
  tick();
  const group = await newFinanceGroup();
  let browser = await atConsole(group, "finance");
  const hotel = {
    finance: group.finance,
    group,
    page: (path) => browser.get(path),
    async load(kind, rows) {
      tick();
      const report = await group.load(
        kind,
        rows.map((row) => ({ property, ...row })),
      );
      expect(report.rejected).toEqual([]);
    },
    /** An import of one day's postings, which always has a room's night in it. */
    post: (days, ...lines) =>
      hotel.load(
        "postings",
        [{ amount: 1000, room: "101" }, ...lines].map((line) => ({
          date: day(days),
          posting_id: `P${++count}`,
          ...line,
        })),
      ),
    async goTo(days) {
      today = days;
      tick();
      browser = await atConsole(group, "finance");
    },
    check: (name = "room_charges", days = 0) => group.check(name, { date: day(days) }),
    async click(id, action) {
      tick();
      const form = formOn(await browser.get(`requests/${id}`), action);
      return browser.post(form.action, form.fields);
    },
    async approve(name, more) {
      const { fix } = (await hotel.check(name)).exceptions[0];
      const { request_id } = await group.finance.call(fix.tool, { ...fix.arguments, ...more });
      await hotel.click(request_id, "approve");
      return request_id;
    },
    markPosted(request_id, reference = "F-1") {
      tick();
      return group.finance.call("update_request", { request_id, action: "mark_posted", reference });
    },
    file: async () => parse((await browser.get("finance/to-post.csv")).html, { columns: true, bom: true }),
  };
  return hotel;
}

async function withLostCheck(amount, more) {
  const hotel = await newHotel();
  const check = {
    closed_at: `${DATE} 20:00`,
    outlet: "Bar",
    check_number: "777",
    tender: "room",
    room: "214",
  };
  await hotel.load("pos_checks", [{ ...check, amount, ...more }]);
  await hotel.post(0);
  return hotel;
}

const line = (amount, more) => ({ amount, room: "214", reference: "CHK 777", ...more });

test("a fix marked posted fails by what the PMS lacks, and the rest is offered once that day's postings are in", async () => {
  const hotel = await withLostCheck(900);
  const id = await hotel.approve();
  await hotel.markPosted(id);
  expect(await hotel.check()).toMatchObject({
    status: "pass",
    summary: expect.stringContaining("next import"),
  });
  await hotel.post(0);
  expect(await hotel.check()).toMatchObject({
    difference: zar("900.00"),
    exceptions: [{ fix: null, advice: expect.stringContaining(`${id} was marked posted`) }],
  });
  const again = { property, date: DATE, check_number: "777", reason: "Again" };
  expect(await hotel.finance.refusal("propose_folio_charge", again)).toMatch(/^conflict.*twice/);

  await hotel.goTo(2);
  await hotel.post(1, line(90));
  expect((await hotel.check()).difference).toEqual(zar("810.00"));
  await hotel.approve();
  expect(await hotel.file()).toMatchObject([{ amount: "810.00" }]);
});

test("every list asks only for the part of a charge that is still owed, and says so", async () => {
  const hotel = await withLostCheck(61.5, { tax: 8.02 });
  await hotel.approve();
  await hotel.post(1, line(56.5));
  const warning = expect.stringMatching(/Only .*5\.00.* of the .*61\.50/);
  expect(await hotel.file()).toMatchObject([{ amount: "5.00", net: "4.35", vat: "0.65", warning }]);
  expect((await hotel.check()).to_post).toMatchObject([{ amount: zar("5.00") }]);
  expect((await hotel.finance.call("list_requests", { state: "granted" })).requests).toMatchObject([
    { amount: zar("61.50"), still_owed: zar("5.00"), next_step: warning },
  ]);
  const { text } = await hotel.page("requests/to-post");
  expect(text).toMatch(/Folio charge of ZAR 5.00.*Post Bar check 777 of [^,]*, \D*5.00/);
  expect(text).toEqual(warning);
});

test("an approved fix is withdrawn, and comes back with the right room", async () => {
  const hotel = await withLostCheck(900);
  const wrong = await hotel.approve("room_charges", { room: "241" });
  const desk = await hotel.group.as("front_desk");
  const withdrawal = (request_id) => ["update_request", { request_id, action: "withdraw" }];
  expect(await desk.refusal(...withdrawal(wrong))).toMatch(/^not_found/);
  await hotel.click(wrong, "withdraw");
  expect(await hotel.file()).toEqual([]);
  const [{ exception_id }] = (await hotel.check()).exceptions;
  const query = new URLSearchParams({ date: DATE, for: exception_id, room: "215" });
  expect((await hotel.page(`finance/checks/${property}/room_charges?${query}`)).text).toMatch(
    /signed to room 214, not 215.*Room on the signed slip/,
  );

  const right = await hotel.approve("room_charges", { room: "215" });
  await hotel.markPosted(right);
  expect(await hotel.finance.refusal(...withdrawal(right))).toMatch(/^conflict/);
  await hotel.post(1, line(900, { room: "215" }));
  expect((await hotel.check()).status).toBe("pass");
});

test("a charge posted rightly, wrongly or late never passes falsely, and no amount is asked for twice", {
  tags: ["slow"],
}, async () => {
  const posting = fc.record({
    early: fc.constantFrom(0, 0, 300),
    late: fc.constantFrom(1, 3, 12, 30),
    named: fc.constantFrom("check", "request", "reference"),
  });
  const holds =
    (share, room) =>
    async ({ early, late, named }) => {
      const hotel = await withLostCheck(900);
      const id = await hotel.approve();
      if (early > 0) await hotel.post(1, line(early));
      await hotel.goTo(late);
      const [{ amount: asked }] = await hotel.file();
      expect(Number(asked)).toBe(900 - early);

      await hotel.markPosted(id, "F-1");
      const posted = Number(asked) * share;
      const naming = {
        check: {},
        request: { reference: id },
        reference: { reference: "Bar", posting_id: "F-1" },
      };
      await hotel.goTo(late + 1);
      await hotel.post(late, ...(posted > 0 ? [line(posted, { room, ...naming[named] })] : []));
      const short = 900 - early - posted;
      const atIssue = room === "214" ? Math.abs(short) : 900;
      const { status, difference, exceptions } = await hotel.check();
      expect([status, Number(difference?.amount ?? 0)]).toEqual([atIssue === 0 ? "pass" : "fail", atIssue]);
      expect(await hotel.file()).toEqual([]);
      expect(exceptions.some(({ fix }) => fix !== null)).toBe(short > 0);
      if (short <= 0) return;
      await hotel.approve();
      expect(await hotel.file()).toMatchObject([{ amount: short.toFixed(2) }]);
    };
  const ways = [
    [1, "214"],
    [0.1, "214"],
    [0, "214"],
    [2, "214"],
    [1, "999"],
  ];
  for (const [seed, way] of ways.entries())
    await fc.assert(fc.asyncProperty(posting, holds(...way)), { seed, numRuns: 1, endOnFailure: true });
});

/** A day's card sale on both sides, so that the day can be checked. */
async function trade(hotel, days, ...more) {
  const amount = 500 + days;
  const check = { closed_at: `${day(days)} 12:00`, outlet: "Bar", check_number: `1${days}`, tender: "card" };
  await hotel.load("pos_checks", [{ ...check, amount }]);
  const sale = { transaction_id: `S${days}`, type: "sale", gross: amount };
  await hotel.load(
    "settlements",
    [sale, ...more].map((row) => ({ occurred_at: `${day(days)}T10:00:00Z`, ...row })),
  );
  await hotel.post(days);
}

async function withStrayRefund(type = "refund") {
  const hotel = await newHotel();
  await hotel.group.load("accounts", ACCOUNTS);
  await trade(hotel, 0, { transaction_id: "R1", type, gross: 20 });
  return { ...hotel, id: await hotel.approve("card_clearing") };
}

test("a journal whose cause arrives in the feed is asked for no more", async () => {
  const hotel = await withStrayRefund();
  expect(await hotel.file()).toHaveLength(2);
  const refund = {
    closed_at: `${DATE} 13:00`,
    outlet: "Bar",
    check_number: "9",
    tender: "card",
    amount: -20,
  };
  await hotel.load("pos_checks", [refund]);
  expect(await hotel.file()).toEqual([]);
  const { text } = await hotel.page("requests/to-post");
  expect(text).toContain("Do not post it");
  expect(text).not.toContain("Debit");
});

test("a refund's fix pairs with what it fixes however late it is posted, once, and only for its amount", {
  tags: ["slow"],
}, async () => {
  const posting = fc.record({
    late: fc.constantFrom(1, 2, 9, 25),
    type: fc.constantFrom("refund", "chargeback"),
  });
  const holds =
    (amounts, unsettled) =>
    async ({ late, type }) => {
      const hotel = await withStrayRefund(type);
      await hotel.goTo(late);
      await hotel.markPosted(hotel.id);
      await hotel.goTo(late + 5);
      for (const days of [0, 1, 2, 3, 4]) await trade(hotel, late + days);
      const refunds = amounts.map((amount) => ({ amount, type: "payment", description: "Visa refund" }));
      await hotel.post(late, ...refunds);
      expect((await hotel.check("card_clearing")).exceptions).toEqual([]);
      for (const days of [late, late + 4]) {
        const { totals, exceptions } = await hotel.check("card_clearing", days);
        expect(totals.in_transit).toEqual(zar("0.00"));
        expect(exceptions.map(({ amount }) => Number(amount.amount))).toEqual(unsettled);
      }
    };
  const ways = [
    [[20], []],
    [[20, 20], [20]],
    [[2], [2]],
  ];
  for (const [seed, way] of ways.entries())
    await fc.assert(fc.asyncProperty(posting, holds(...way)), { seed, numRuns: 1, endOnFailure: true });
});

test("a journal is still asked for while its exception cannot be checked", async () => {
  const hotel = await withStrayRefund();
  await env.DB.prepare("DELETE FROM postings WHERE hotel_group_id = ?").bind(hotel.group.id).run();
  expect(await hotel.check("card_clearing")).toMatchObject({ status: "no_data", exceptions: [] });
  expect(await hotel.file()).toHaveLength(2);
});

test("a charge whose check then shows a second closing is still owed, and still held against the PMS", async () => {
  const hotel = await withLostCheck(900);
  const id = await hotel.approve();
  const check = { outlet: "Bar", check_number: "777", tender: "room", room: "214" };
  await hotel.load("pos_checks", [
    { ...check, closed_at: `${DATE} 20:00`, amount: 400 },
    { ...check, closed_at: `${DATE} 21:00`, amount: 500 },
  ]);
  expect(await hotel.file()).toMatchObject([{ amount: "900.00" }]);
  await hotel.markPosted(id);
  await hotel.post(0);
  expect(await hotel.check()).toMatchObject({ difference: zar("900.00"), exceptions: [{ fix: null }] });
});

test.each([
  { dropped: [], share: 1 },
  { dropped: ["postings 2", "settlements 3"], share: 0.1 },
  { dropped: ["pos_checks 2", "bank_lines"], share: 0 },
])(
  "what is carried is what the days list, without $dropped and with $share of a fix posted",
  { tags: ["slow"] },
  async ({ dropped, share }) => {
    const hotel = await withLostCheck(900);
    await hotel.group.load("accounts", ACCOUNTS);
    await trade(hotel, 0, { transaction_id: "R1", type: "refund", gross: 20 });
    const fixes = [await hotel.approve(), await hotel.approve("card_clearing")];
    await hotel.goTo(9);
    for (const id of fixes) await hotel.markPosted(id, `F-${id}`);

    await hotel.goTo(30);
    const days = Array.from({ length: 10 }, (_, n) => n + 1).concat(29);
    const row = (n, type, gross) => ({
      occurred_at: `${day(n)}T10:00:00Z`,
      transaction_id: `${type}${n}`,
      type,
      gross,
    });
    const till = (n, tender, amount) => ({
      closed_at: `${day(n)} 12:00`,
      outlet: "Bar",
      check_number: amount,
      tender,
      amount,
    });
    const folio = (n, amount, more) => ({ date: day(n), posting_id: `L${amount}`, amount, ...more });
    const strays = { 2: [row(2, "refund", 31)], 4: [row(4, "payout", 700)] };
    const entered = [folio(9, 20, { type: "payment", description: "Visa refund" })];
    if (share > 0) entered.push(folio(9, 900 * share, line(900 * share)));
    const feeds = {
      pos_checks: (n) => [till(n, "card", 500 + n), ...(n === 2 ? [till(n, "room", 45)] : [])],
      postings: (n) => [folio(n, 1000 + n), ...(n === 9 ? entered : [])],
      settlements: (n) => [row(n, "sale", 500 + n), ...(strays[n] ?? [])],
      bank_lines: (n) => [{ date: day(n), amount: n, description: "Interest" }],
    };
    for (const [feed, rowsOn] of Object.entries(feeds).filter(([name]) => !dropped.includes(name)))
      await hotel.load(feed, days.filter((n) => !dropped.includes(`${feed} ${n}`)).flatMap(rowsOn));

    const amounts = (exceptions) =>
      Object.fromEntries(exceptions.map((each) => [each.exception_id, each.amount.amount]));
    const inView = [];
    for (const check of ["room_charges", "card_clearing"]) {
      const daily = [];
      for (const n of [0, ...days]) daily.push(await hotel.check(check, n));
      const [last] = (await hotel.finance.call("run_morning_checks", { check })).checks;
      const carried = [...last.exceptions, ...last.earlier_exceptions];
      expect(amounts(carried)).toEqual(amounts(daily.flatMap(({ exceptions }) => exceptions)));
      const inFull = daily.slice(0, -1).filter(({ not_checked }) => not_checked.length === 0);
      expect(last.looked_back.unchecked_days).toBe(29 - inFull.length);
      inView.push(...carried.map(({ amount }) => Number(amount.amount)));
    }
    expect(inView).toEqual({ 1: [45, 31, 700], 0.1: [810, 503, 700], 0: [900] }[share]);
  },
);

test("nothing is carried from days that their own check refuses for a feed that never came", async () => {
  const hotel = await newHotel();
  await hotel.goTo(3);
  await hotel.load("settlements", [{ occurred_at: `${DATE}T10:00:00Z`, type: "chargeback", gross: 20 }]);
  expect(await hotel.check("card_clearing")).toMatchObject({ status: "no_data", exceptions: [] });
  const { checks } = await hotel.finance.call("run_morning_checks", { check: "card_clearing" });
  expect(checks).toMatchObject([{ open_earlier: null, looked_back: null }]);
});
