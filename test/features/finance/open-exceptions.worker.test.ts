import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { acceptException } from "../../../src/features/finance/tools/accept-exception.ts";
import { headlineOf } from "../../../src/features/finance/tools/headline.ts";
import { datesEndingOn } from "../../../src/kernel/dates.ts";
import { countEach, outcomeOf, race } from "../../support/worker/assistant.ts";
import { signedIn } from "../../support/worker/clicks.ts";
import { setClock } from "../../support/worker/clock.ts";
import { atConsole, formOn } from "../../support/worker/console.ts";
import { newFinanceGroup, newStory, property, zar } from "../../support/worker/story.ts";

const [FRIDAY, SUNDAY] = ["2031-05-09", "2031-05-11"];
const PAGE = `finance/checks/${property}/room_charges`;
const FRIDAYS = `${PAGE}?date=${FRIDAY}`;

const signed = (date, check_number, amount) => ({
  ...{ property, closed_at: `${date} 20:00`, outlet: "Bar", tender: "room", room: "214" },
  ...{ check_number, amount },
});
const posted = (date, check_number, amount) => ({
  ...{ property, date, posting_id: `${date}/${check_number}`, room: "214" },
  ...{ check_number, amount },
});

/** Monday morning. Each day balances, but for a check of 900.00 on Friday. */
async function monday(dates = datesEndingOn(SUNDAY, 3)) {
  setClock("2031-05-12T08:00:00Z");
  const group = await newFinanceGroup();
  await group.load("pos_checks", [...dates.map((date) => signed(date, "1", 10)), signed(FRIDAY, "900", 900)]);
  await group.load(
    "postings",
    dates.map((date) => posted(date, "1", 10)),
  );
  const row = async (more) =>
    (await group.finance.call("run_morning_checks", { check: "room_charges", ...more })).checks[0];
  return { ...group, row };
}

function send(browser, page, action, typed) {
  const form = formOn(page, `${action}\\?date=[\\d-]+`);
  return browser.post(form.action, { ...form.fields, ...typed });
}

async function queriesOf(run) {
  const prototype = Object.getPrototypeOf(env.DB.prepare("SELECT 1"));
  const { bind } = prototype;
  let count = 0;
  prototype.bind = function (...values) {
    if (/^select/i.test(this.statement)) count += 1;
    return bind.apply(this, values);
  };
  await run().finally(() => Object.assign(prototype, { bind }));
  return count;
}

test("Friday's exception is in view on Monday with its age, until the PMS has it", async () => {
  const group = await monday();
  const open = { count: 1, difference: zar("900.00"), since: FRIDAY, age_days: 2 };
  expect(await group.row()).toMatchObject({
    status: "pass",
    summary: expect.stringContaining("Still open from earlier days: 1"),
    open_earlier: open,
    looked_back: { from: FRIDAY, to: "2031-05-10", unchecked_days: 0 },
    earlier_exceptions: [{ amount: zar("900.00"), date: FRIDAY, age_days: 2 }],
  });
  expect(await group.row({ date: FRIDAY })).toMatchObject({ status: "fail", open_earlier: null });

  const { hotels } = await (await group.as("manager")).call("get_briefing");
  expect(hotels[0].open_earlier).toEqual([{ check: "room_charges", date: SUNDAY, ...open }]);
  const browser = await atConsole(group, "manager");
  const dashboard = await browser.get("finance");
  expect(dashboard.text).toContain("Still open from earlier days: 1.");
  for (const { text } of [dashboard, await browser.get(PAGE), await browser.get("today")])
    expect(text).toMatch(/1 open earlier ZAR\s900.00, 2 days old/);
  expect((await browser.get(PAGE)).html).toContain(FRIDAYS);

  await group.load("postings", [posted(SUNDAY, "900", 900)]);
  expect((await group.row()).open_earlier).toBeNull();
});

test("an approved fix ends the carrying, and a waiting one does not", async () => {
  const group = await monday();
  const { fix } = (await group.check("room_charges", { date: FRIDAY })).exceptions[0];
  const { request_id } = await group.finance.call(fix.tool, fix.arguments);
  expect((await group.row()).earlier_exceptions).toMatchObject([{ request: { request_id } }]);
  const browser = await atConsole(group, "manager");
  const refused = await send(browser, await browser.get(FRIDAYS), "accept", { reason: "On the house" });
  expect(refused.text).toContain(`A fix for it waits as ${request_id}`);
  const form = formOn(await browser.get(`requests/${request_id}`), "approve");
  await browser.post(form.action, form.fields);
  expect((await group.row()).open_earlier).toBeNull();
});

test("it says how far back it looked, also when the feeds have stopped", async () => {
  const group = await monday([FRIDAY, SUNDAY]);
  expect((await group.row()).looked_back).toEqual({ from: FRIDAY, to: "2031-05-10", unchecked_days: 1 });
  setClock("2031-06-09T08:00:00Z");
  expect(await group.row()).toMatchObject({
    status: "stale",
    open_earlier: { age_days: 30 },
    looked_back: { from: FRIDAY, to: "2031-06-07", unchecked_days: 28 },
  });
  setClock("2031-06-10T08:00:00Z");
  expect(await group.row()).toMatchObject({ open_earlier: null, looked_back: { from: SUNDAY } });
});

test("the demo has nothing open earlier, and its problems stay in view once its feeds stop", {
  tags: ["slow"],
}, async () => {
  setClock("2031-05-12T08:00:00Z");
  const { finance } = await newStory();
  const open = async () =>
    (await finance.call("run_morning_checks")).checks.map((row) => row.open_earlier?.difference.amount);
  expect(await open()).toEqual(Array(5).fill(undefined));
  expect(await queriesOf(open)).toBeLessThanOrEqual(45);
  setClock("2031-05-15T08:00:00Z");
  expect(await open()).toEqual(["385.00", "20.00", "8740.00", "1220.00", undefined]);
});

test("a month of open days takes no more queries than one", async () => {
  const group = await monday(datesEndingOn(SUNDAY, 31));
  await group.row();
  const forOne = await queriesOf(group.row);
  await group.load(
    "pos_checks",
    datesEndingOn("2031-05-10", 30).map((date) => signed(date, "2", 5)),
  );
  expect((await group.row()).open_earlier).toMatchObject({ count: 31, difference: zar("1050.00") });
  expect(forOne).toBeGreaterThan(0);
  expect(await queriesOf(group.row)).toBeLessThanOrEqual(forOne);
});

test("an exception is accepted with a reason, on the record, and that can be taken back", async () => {
  const group = await monday();
  const browser = await atConsole(group, "finance");
  const page = await browser.get(FRIDAYS);
  expect((await send(browser, page, "accept", { reason: " " })).status).toBe(400);
  const accepted = await send(browser, page, "accept", { reason: "<b>Owner's</b> dinner" });
  expect(accepted.text).toContain(`Accepted by ${browser.email}`);
  expect(accepted.html).not.toContain("<b>Owner");
  const friday = await group.row({ date: FRIDAY });
  expect(friday).toMatchObject({ status: "pass", accepted: [{ reason: "<b>Owner's</b> dinner" }] });
  expect((await group.row()).open_earlier).toBeNull();

  await send(browser, accepted, "reopen");
  expect((await group.row()).open_earlier).toMatchObject({ count: 1 });
  const facts = { property, amount: "900.00", target: friday.accepted[0].acceptance_id };
  const records = (await group.records()).filter(
    ({ tool, status }) => /_exception$/.test(tool) && status === "ok",
  );
  expect(records).toMatchObject([
    { tool: "accept_exception", ...facts },
    { tool: "reopen_exception", ...facts },
  ]);
  expect(JSON.stringify(records)).not.toContain("dinner");
});

test.each([950, 90])("an acceptance of 900.00 does not hide %d", async (amount) => {
  const group = await monday();
  const browser = await atConsole(group, "finance");
  const before = await browser.get(FRIDAYS);
  await send(browser, before, "accept", { reason: "On the house" });
  await group.load("pos_checks", [signed(FRIDAY, "900", amount)]);
  expect((await group.row()).earlier_exceptions).toMatchObject([
    { amount: zar(amount.toFixed(2)), description: expect.stringContaining("accepted at 900.00") },
  ]);
  const refused = await send(browser, before, "accept", { reason: "From an old tab" });
  expect(refused.text).toContain("nothing was accepted");
  expect(refused.html).toContain('value="From an old tab"');
});

test("where a second person is required only a manager accepts, and racing clicks accept once", async () => {
  const group = await monday();
  await group.api("PATCH", "", { second_approver: true });
  const [{ exception_id }] = (await group.row()).earlier_exceptions;
  const args = { property, date: FRIDAY, check: "room_charges", exception_id, amount: "900.00" };
  const clerk = await signedIn(group, group.finance.email, "finance");
  expect(outcomeOf(await clerk.attempt(acceptException, { ...args, reason: "Fine" }))).toBe("denied");
  const manager = await signedIn(group, (await group.as("manager")).email, "manager");
  const results = await race(3, (n) => manager.attempt(acceptException, { ...args, reason: `Fine ${n}` }));
  expect(countEach(results.map(outcomeOf))).toEqual({ ok: 1, conflict: 2 });
});

test("the headline counts the hotels of every page", async () => {
  const group = await monday();
  for (let n = 0; n < 10; n++)
    await group.api("POST", "/properties", {
      id: `a-${n}`,
      name: `A ${n}`,
      currency: "ZAR",
      time_zone: "UTC",
    });
  const browser = await atConsole(group, "finance");
  const first = await browser.get(`finance?date=${FRIDAY}`);
  expect(first.text).not.toContain("Cape Harbour");
  const second = await browser.get(`finance?date=${FRIDAY}&cursor=${/cursor=([\w%-]+)/.exec(first.html)[1]}`);
  expect(second.text).toContain("Cape Harbour");
  for (const { text } of [first, second]) expect(text).toContain("1 failed, 1 passed, 53 not checked.");
});

test("a headline that cannot count every hotel says so", async () => {
  const pageAt = async (cursor) => ({
    checks: Array.from({ length: 50 }, (_, n) => ({
      property: `${cursor}-${n % 10}`,
      status: "fail",
      as_of: FRIDAY,
    })),
    next_cursor: String(Number(cursor) + 1),
  });
  expect(await headlineOf(await pageAt("7"), "7", pageAt)).toMatch(/^At 20 of your hotels.*: 100 failed/);
});
