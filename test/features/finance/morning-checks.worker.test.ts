import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ACCOUNTS, together } from "../../../src/demo/finance/books.ts";
import { billsOn } from "../../../src/demo/finance/spending.ts";
import { tradingDay } from "../../../src/demo/finance/trading-day.ts";
import { addDays, datesEndingOn } from "../../../src/kernel/dates.ts";
import { setClock } from "../../support/worker/clock.ts";
import { FOUR_PROBLEMS, newFinanceGroup, newStory, property, zar } from "../../support/worker/story.ts";

const ALL_PASS = Object.fromEntries(Object.keys(FOUR_PROBLEMS).map((check) => [check, "pass"]));

test("the demo's four problems come with their facts and fixes", async () => {
  const { check, finance } = await newStory();
  expect((await check("room_charges")).exceptions).toMatchObject([
    {
      ...{ outlet: "Pool Bar", check_number: "50608", room: "214", booking_id: "CH-3015" },
      ...{ closed_at: expect.stringMatching(/23:47$/), net: zar("334.78"), vat: zar("50.22") },
      fix: { tool: "propose_folio_charge" },
    },
  ]);
  const [refund] = (await check("card_clearing")).exceptions;
  expect(refund).toMatchObject({ problem: "unrecorded_refund", place: "Pool Bar", bank_line: {} });
  expect(refund.fix.arguments.lines).toEqual([
    { account: "4900", debit: 20, credit: 0 },
    { account: "1150", debit: 0, credit: 20 },
  ]);
  expect((await check("supplier_invoices")).exceptions).toMatchObject([
    {
      supplier: "Coastal Linen",
      invoice_number: "CL-20931",
      description: expect.stringContaining("3 days apart"),
    },
  ]);
  expect((await check("ad_spend")).exceptions).toMatchObject([{ channel: "Google Ads", fix: null }]);
  const folio = await finance.call("get_folio", { property, room: "214" });
  expect(folio.booking_id).toBe("CH-3015");
  expect(JSON.stringify(folio)).not.toMatch(/50608|Naledi/);
});

test("the problems follow the date: over a leap day, a cut-off and a new month, and old days are clean", {
  tags: ["slow"],
}, async () => {
  setClock("2032-02-29T12:00:00Z");
  const { morning, loadStory } = await newStory();
  expect(await morning()).toEqual(FOUR_PROBLEMS);
  // 04:00 in Cape Town is the first minute of a business date.
  for (const now of ["2032-03-01T02:00:00Z", "2032-03-03T01:59:00Z"]) {
    setClock(now);
    expect(Object.values(await morning())).toEqual(Array(5).fill("stale"));
    await loadStory();
    expect(await morning()).toEqual(FOUR_PROBLEMS);
  }
  for (const date of ["2032-02-20", "2032-02-28"]) expect(await morning({ date })).toEqual(ALL_PASS);
  expect(Object.values(await morning({ date: "2019-03-01" }))).toEqual(Array(5).fill("no_data"));
});

const pick = (rows, at) => rows[at % rows.length];
const without = (rows, unwanted) => rows.filter((row) => !unwanted.includes(row));

/** Each spoils one day's books, and gives the check and the amount that must then be found. */
const FAULTS = {
  lostCheck(books, at) {
    const { reference } = pick(books.postings, at);
    const lines = books.postings.filter((line) => line.reference === reference);
    books.postings = without(books.postings, lines);
    return ["room_charges", lines.reduce((sum, line) => sum + line.amount, 0)];
  },
  postedTwice(books, at) {
    const line = pick(books.postings, at);
    books.postings = [...books.postings, { ...line, posting_id: "again" }];
    return ["room_charges", line.amount];
  },
  shortPosted(books, at) {
    pick(books.postings, at).amount -= 9;
    return ["room_charges", 9];
  },
  wrongRoom(books, at) {
    const { reference } = pick(books.postings, at);
    const lines = books.postings.filter((line) => line.reference === reference);
    for (const line of lines)
      Object.assign(line, {
        room: "999",
        outlet: line.description.replace(/ \w+$/, ""),
        reference: reference.slice(-14),
      });
    return ["room_charges", lines.reduce((sum, line) => sum + line.amount, 0)];
  },
  strayRefund(books, at) {
    const { occurred_at } = books.settlements[0];
    books.settlements = [
      ...books.settlements,
      { occurred_at, transaction_id: "stray", type: pick(["refund", "chargeback"], at), gross: 91 + at },
    ];
    return ["card_clearing", 91 + at];
  },
  neverSettled(books) {
    // An amount of its own: of two equal takings, either could be the one that is missing.
    books.pos_checks = [...books.pos_checks, { ...books.pos_checks[0], check_number: 7, amount: 3001 }];
    return ["card_clearing", 3001];
  },
};

test("in generated months, the checks find the planted faults and nothing else", {
  tags: ["slow"],
}, async () => {
  const month = fc.record({
    last: fc.integer({ min: 0, max: 700 }).map((days) => addDays("2031-01-01", days)),
    faults: fc.shuffledSubarray(Object.keys(FAULTS), { minLength: 4 }),
    at: fc.nat(50),
    overspend: fc.nat(3),
  });
  const findsThem = async ({ last, faults, at, overspend }) => {
    setClock(`${addDays(last, 1)}T10:00:00Z`);
    const group = await newFinanceGroup();
    const dates = datesEndingOn(last, 31);
    const days = dates.map((date) => ({ ...tradingDay(date, []), invoices: billsOn(date) }));
    // Early in the month, since a taking that never settled is reported for two weeks.
    const planted = faults.map((name, place) => [
      dates[place * 2 + 1],
      ...FAULTS[name](days[place * 2 + 1], at + place),
    ]);
    const bill = pick(dates.slice(0, 28).flatMap(billsOn), at);
    const books = together([
      ...days,
      { invoices: [{ ...bill, date: addDays(bill.date, 2), invoice_number: `${bill.invoice_number}A` }] },
      { ad_spend: dates.map((date) => ({ date, channel: "Ads", campaign: "All", cost: 100 })) },
    ]);
    const daysInMonth = new Date(
      Date.UTC(Number(last.slice(0, 4)), Number(last.slice(5, 7)), 0),
    ).getUTCDate();
    books.budgets = [{ month: last.slice(0, 7), channel: "Ads", amount: 100 * daysInMonth - overspend }];
    await group.load("accounts", ACCOUNTS);
    for (const [kind, rows] of Object.entries(books)) {
      expect(
        await group.load(
          kind,
          rows.map((row) => ({ ...row, property })),
        ),
      ).toMatchObject({ rejected: [] });
    }

    const found = new Map();
    for (const date of dates) {
      for (const check of ["room_charges", "card_clearing"]) {
        for (const { exception_id, amount } of (await group.check(check, { date })).exceptions) {
          found.set(exception_id, [exception_id.split("/")[1], check, Number(amount.amount)]);
        }
      }
    }
    expect([...found.values()]).toEqual(planted);
    // What any one day lists is still in view on the last, once.
    const inView = [];
    for (const check of ["room_charges", "card_clearing"]) {
      const [row] = (await group.finance.call("run_morning_checks", { check })).checks;
      inView.push(...row.exceptions, ...row.earlier_exceptions);
    }
    expect(inView.map(({ exception_id, amount }) => [exception_id, Number(amount.amount)]).sort()).toEqual(
      [...found].map(([id, [, , amount]]) => [id, amount]).sort(),
    );
    expect(await group.morning()).toEqual({
      ...ALL_PASS,
      supplier_invoices: bill.total.toFixed(2),
      ad_spend: overspend === 0 ? "pass" : overspend.toFixed(2),
    });
  };
  await fc.assert(fc.asyncProperty(month, findsThem), { seed: 8, numRuns: 3, endOnFailure: true });
});

test("a granted credit fails the check until a folio has it once, in full", async () => {
  setClock("2031-05-10T10:00:00Z");
  const group = await newFinanceGroup();
  await group.addBookings([{ booking_id: "B1", property }]);
  const manager = await group.as("manager");
  const grant = (amount, reason) =>
    manager.call("issue_credit_request", { booking_id: "B1", amount, reason });
  const [first, second] = [await grant(30, "Noise"), await grant(30, "Cold water")];
  setClock("2031-05-11T10:00:00Z");
  const post = async (posting_id, amount, more) => {
    await group.load("postings", [
      { property, date: "2031-05-10", posting_id, amount, room: "214", ...more },
    ]);
    return (await group.morning()).credits;
  };
  expect(await post("1", -30, { type: "payment" })).toBe("60.00");
  expect(await post("2", -30)).toBe("30.00");
  expect(await post("3", -25, { reference: first.request_id })).toBe("5.00");
  expect(await post("4", -5, { reference: first.request_id })).toBe("pass");
  await post("5", -60, { description: `Goodwill ${second.request_id}` });
  expect((await group.check("credits")).exceptions).toMatchObject([
    { credit_id: second.request_id, posted: zar("60.00") },
  ]);
});

test("desk payments count as takings, a late one is in transit, and a payout must reach the bank", async () => {
  setClock("2031-05-11T10:00:00Z");
  const { load, check } = await newFinanceGroup();
  const date = "2031-05-10";
  const till = { property, closed_at: `${date} 12:00`, outlet: "Bar", tender: "card" };
  await load("pos_checks", [
    { ...till, check_number: "1", amount: 100, tip: 10 },
    { ...till, check_number: "2", amount: 70 },
  ]);
  const paid = { property, date, type: "payment", description: "Visa" };
  await load("postings", [
    { ...paid, posting_id: "1", amount: -900 },
    { ...paid, posting_id: "2", amount: -110, reference: "CHK 1" },
  ]);
  const row = (type, gross) => ({ property, occurred_at: `${date} 13:00`, type, gross });
  await load("settlements", [row("sale", 110), row("sale", 900), row("fee", -4), row("payout", 1006)]);
  expect((await check("card_clearing")).status).toBe("no_data");
  await load("bank_lines", [{ property, date, amount: 5, description: "Interest" }]);
  expect(await check("card_clearing")).toMatchObject({
    status: "pass",
    summary: expect.stringMatching(/1006.00 ZAR of payouts is in transit/),
    totals: { taken: zar("1080.00"), processed: zar("1010.00"), in_transit: zar("70.00"), fees: zar("4.00") },
  });

  setClock("2031-05-14T10:00:00Z");
  await load(
    "bank_lines",
    [date, "2031-05-13"].map((day) => ({ property, date: day, amount: 5, description: "Interest" })),
  );
  expect((await check("card_clearing", { date })).exceptions).toMatchObject([
    { problem: "unsettled", amount: zar("70.00"), fix: null },
    { problem: "unbanked_payout", amount: zar("1006.00") },
  ]);
});

test("the chart of accounts is a resource for finance, and for no guest", async () => {
  const group = await newFinanceGroup();
  await group.load("accounts", ACCOUNTS);
  const { resources } = await group.finance.client.listResources();
  expect(resources).toMatchObject([{ uri: "hotel-tools://chart-of-accounts", mimeType: "application/json" }]);
  const { uri } = resources[0];
  const { contents } = await group.finance.client.readResource({ uri });
  expect(JSON.parse(contents[0].text).accounts).toEqual(ACCOUNTS);
  await expect(group.finance.client.readResource({ uri: "run_morning_checks" })).rejects.toThrow(
    "no such resource",
  );

  const guest = await group.as("guest");
  expect((await guest.client.listResources()).resources).toEqual([]);
  await expect(guest.client.readResource({ uri })).rejects.toThrow("denied");
  expect((await group.records()).filter(({ tool }) => tool === uri).map(({ role }) => role)).toEqual([
    "finance",
    "guest",
  ]);
});

test("an ordinary day's oddities pass: allowances, gross splits, reopened checks, room numbers and bare payments", async () => {
  setClock("2031-05-11T10:00:00Z");
  const { load, morning } = await newFinanceGroup();
  const date = "2031-05-10";
  const till = (check_number, tender, amount, more) => ({
    property,
    closed_at: `${date} 13:00`,
    outlet: "Grill",
    check_number,
    tender,
    amount,
    room: "214",
    ...more,
  });
  await load("pos_checks", [till("502", "room", 60)]);
  await load("pos_checks", [
    till("502", "room", 60, { closed_at: `${date} 13:20` }),
    ...[
      till("503", "room", 300),
      till("503", "card", 100),
      till("505", "room", 400),
      till("506", "room", 500),
    ],
    ...[
      till("507", "card", 70, { outlet: "Bar" }),
      till("508", "room", 80),
      till("508", "room", 80, { closed_at: `${date} 13:05` }),
    ],
  ]);
  // biome-ignore format: a row for each line
  const lines = [
    [60, "CHK 502"], [400, "CHK 503"], [-100, "Visa CHK 503", "payment"], [300, "CHK 505"], [100, "CHK 505", "charge", "Bar Beverage"],
    [500, "CHK 506"], [-100, "Cold soup CHECK# 0000506"], [160, "508"], [1500, "Routed from Room #508"],
    [-900, "Visa, room 507 checkout", "payment"], [-2000, "", "payment"], [-55, "", "payment"],
  ];
  await load(
    "postings",
    lines.map(([amount, reference, type, description], at) => ({
      property,
      date,
      posting_id: at,
      room: "214",
      amount,
      reference,
      type,
      description,
    })),
  );
  await load(
    "settlements",
    [100, 70, 900, 2000].map((gross) => ({ property, occurred_at: `${date} 13:00`, type: "sale", gross })),
  );
  expect(await morning()).toMatchObject({ room_charges: "pass", card_clearing: "pass" });
});

test("a chargeback shows on a day without takings, a lost payment stays red, and part of a month's ads says so", async () => {
  setClock("2031-05-20T10:00:00Z");
  const { load, check } = await newFinanceGroup();
  const till = { property, closed_at: "2031-05-10 12:00", outlet: "Bar", tender: "card" };
  await load("pos_checks", [
    { ...till, check_number: "1", amount: 10 },
    { ...till, check_number: "2", amount: 9000 },
  ]);
  await load("settlements", [
    { property, occurred_at: "2031-05-10 12:00", type: "sale", gross: 10 },
    { property, occurred_at: "2031-05-19 12:00", type: "chargeback", gross: 800 },
  ]);
  expect((await check("card_clearing")).exceptions.map(({ problem }) => problem)).toEqual([
    "chargeback",
    "unsettled",
  ]);
  await load("budgets", [{ property, month: "2031-05", channel: "Ads", amount: 1000 }]);
  await load("ad_spend", [{ property, date: "2031-05-19", channel: "Ads", campaign: "All", cost: 1 }]);
  expect((await check("ad_spend")).summary).toContain("no spend on file for 2031-05-01 to 2031-05-18");
});
