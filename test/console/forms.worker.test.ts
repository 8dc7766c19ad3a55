import { runDurableObjectAlarm } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { advanceClock, setClock } from "../support/worker/clock.ts";
import { atConsole, formOn, newBrowser } from "../support/worker/console.ts";
import { everythingStored, whileInsertsFail } from "../support/worker/database.ts";
import { newGroup } from "../support/worker/group.ts";
import { BASE_URL } from "../support/worker/http.ts";
import { openConsent, statusOfCall } from "../support/worker/oauth.ts";

const HOTEL = { id: "inn", name: "Inn", time_zone: "UTC", currency: "USD" };
const BOOKING_PAGE = "bookings/beach/B-1";

/** Opens a page, and gives a function that sends one of its forms. */
async function fill(browser, path, name, typed = {}) {
  const { action, fields } = formOn(await browser.get(path), name);
  return (more = {}) => browser.post(action, { ...fields, ...typed, ...more });
}

/** A double tap, then a reload. */
const thrice = async (send) => [...(await Promise.all([send(), send()])), await send()];
const copied = ({ html }) => /data-copy="([^"]*)"/.exec(html)?.[1];
const ticked = ({ html }) =>
  [...html.matchAll(/<input[^>]* checked[^>]*>/g)].map(([input]) =>
    ["name", "value"].map((part) => new RegExp(` ${part}="([^"]*)"`).exec(input)[1]).join("="),
  );

test("the page that answers a form ignores the pointer at first, however it is reached, and no later page does", async () => {
  const group = await newGroup();
  const admin = await atConsole(group, "admin");
  await group.api("POST", "/people", { email: admin.email, role: "manager" });
  const settles = ({ html }) => html.includes('<body class="follows-form">');
  expect(settles(await admin.get("requests"))).toBe(false);
  for (const [path, form] of [
    ["role", { role: "admin" }],
    ["admin/hotels", HOTEL],
    ["admin/hotels", { ...HOTEL, currency: "?" }],
  ]) {
    expect(settles(await admin.post(path, form)), path).toBe(true);
    expect(settles(await admin.get("admin/hotels")), path).toBe(false);
  }
});

describe("a form that is sent twice", () => {
  test("adds one hotel with no error, and other values make another", async () => {
    const group = await newGroup({ hotels: [] });
    const send = await fill(await atConsole(group, "admin"), "admin/hotels", "hotels", HOTEL);
    expect((await thrice(send)).map(({ status }) => status)).toEqual([200, 200, 200]);
    expect((await send({ id: "annex" })).text).toContain("Added Inn");
    expect((await group.api("GET", "/properties")).properties).toHaveLength(2);
  });

  test("shows one invitation, which still works", async () => {
    const group = await newGroup();
    const newcomer = { email: "new@example.com", role: "manager", properties: "*" };
    const send = await fill(await atConsole(group, "admin"), "admin/invitations", "invite", newcomer);
    const links = (await thrice(send)).map(copied);
    expect(new Set(links).size).toBe(1);
    expect((await newBrowser().get(links[0])).text).toContain("new@example.com");
    expect(await everythingStored(group.id)).not.toContain(links[0].split(".").at(-1));
  });

  test("shows one guest link, and only while the person may still make it", async () => {
    const group = await newGroup({ bookings: [{ booking_id: "B-1" }] });
    const desk = await atConsole(group, "front_desk");
    const send = await fill(desk, BOOKING_PAGE, "guest-link");
    const [link, ...again] = (await thrice(send)).map(copied);
    expect(again).toEqual([link, link]);
    expect((await desk.get(BOOKING_PAGE)).text).toContain("1 in force");
    await (await fill(desk, BOOKING_PAGE, "guest-link"))();
    expect((await desk.get(BOOKING_PAGE)).text).toContain("2 in force");

    await group.api("POST", "/people", { email: desk.email, role: "front_desk", properties: ["lodge"] });
    expect((await send()).html).not.toContain(link);
  });

  test("does not undo what was done in between", async () => {
    const group = await newGroup();
    const email = "dee@example.com";
    const { id } = await group.api("POST", "/people", { email, role: "manager" });
    const disable = await fill(await atConsole(group, "admin"), `admin/people/${id}`, "disable");
    await disable();
    await group.api("POST", "/people/enable", { email });
    expect((await disable()).text).not.toContain("This person is disabled");
  });

  test("allows one connection, and each reply has a code that works", async () => {
    const group = await newGroup();
    const desk = await atConsole(group, "front_desk");
    const { answer, exchange } = await openConsent(desk);
    const form = { group: group.id, role: "front_desk", toolsets: "core" };
    for (const reply of await thrice(() => answer(form)))
      expect(await statusOfCall(await exchange(reply))).toBe(200);
    expect((await answer({ ...form, read_only: "true" })).status).toBe(409);
    expect((await desk.get("connections")).html.match(/action="[^"]*\/disconnect"/g)).toHaveLength(1);
  });

  test("tells the app no both times", async () => {
    const { answer } = await openConsent(newBrowser());
    for (const { location } of await thrice(() => answer({ decision: "deny" })))
      expect(location).toMatch(/error=access_denied.*state=s1/);
  });

  test("signs out without a warning", async () => {
    const send = await fill(await atConsole(await newGroup(), "admin"), "admin/hotels", "sign-out");
    await send();
    expect((await send()).text).toContain("You are signed out");
  });
});

describe("a refused form keeps what was typed", () => {
  test("on the consent page, for the chosen role alone", async () => {
    const group = await newGroup();
    const desk = await atConsole(group, "front_desk");
    await group.api("POST", "/people", { email: desk.email, role: "auditor" });
    const { page, answer } = await openConsent(desk);
    const refused = await answer({ group: group.id, role: "front_desk", read_only: "true" });
    expect(ticked(page).length).toBeGreaterThan(3);
    // The two toolsets are on the auditor's form.
    expect(ticked(refused).sort()).toEqual(["read_only=true", "toolsets=core", "toolsets=oversight"]);
  });

  test("on the consent page, for a guest", async () => {
    const { answer } = await openConsent(newBrowser());
    const refused = await answer({ role: "guest", code: "WRONG-CODE", read_only: "true" });
    expect(refused.html).toContain('value="WRONG-CODE"');
    expect(ticked(refused)).toEqual(["read_only=true"]);
  });

  test("in the settings", async () => {
    const group = await newGroup();
    const send = await fill(await atConsole(group, "admin"), "admin/settings", "approvals");
    const fault = { groupId: group.id, table: "audit_log", when: "NEW.tool = 'group.update'" };
    const refused = await whileInsertsFail(fault, () => send({ second_approver: "true" }));
    expect([refused.status, ticked(refused)]).toEqual([503, ["second_approver=true"]]);
  });
});

test("a form sent after the sign-in has ended says so, and leads back to its page", async () => {
  const group = await newGroup();
  const admin = await atConsole(group, "admin");
  const base = `/console/${group.id}`;
  const refused = await (await fill(admin, "admin/people?q=dee", "add"))({ email: "no address" });
  advanceClock(12 * 60 * 60 * 1000);
  const nextOf = ({ path, text }) => {
    expect(text).toContain("nothing was saved");
    return new URL(path, BASE_URL).searchParams.get("next");
  };

  const { action, fields } = formOn(refused, "add");
  expect(nextOf(await admin.post(action, fields))).toBe(`${base}/admin/people?q=dee`);
  const upload = await admin.post("data", new FormData(), { Referer: `${BASE_URL}${base}/data` });
  expect(nextOf(upload)).toBe(`${base}/data`);
  expect(nextOf(await admin.post(action, {}, { Referer: "https://elsewhere.example/x" }))).toBe(base);
  expect((await admin.get("admin/people")).text).not.toContain("nothing was saved");
});

test("a person gets 300 pages a minute over all their sign-ins, and the rest share one record", {
  tags: ["slow"],
}, async () => {
  setClock("2040-01-10T12:00:00Z");
  const group = await newGroup();
  const laptop = await atConsole(group, "manager");
  const phone = await atConsole(group, "manager", { email: laptop.email });
  for (let loads = 0; loads < 300; loads += 30)
    await Promise.all(Array.from({ length: 30 }, () => laptop.get("no-such-page")));
  const before = await group.records();
  for (const browser of [laptop, phone, phone]) {
    const { status, text, headers } = await browser.get("requests");
    expect([status, headers.get("Retry-After")]).toEqual([429, "1"]);
    expect(text).toContain("Too many requests");
  }
  const { subject } = before.findLast(({ tool }) => tool === "sign_in");
  await runDurableObjectAlarm(env.SESSIONS.getByName(`${group.id} console ${subject}`));
  const added = (await group.records()).slice(before.length, -1);
  expect(added).toMatchObject([{ tool: "rate_limited_calls", count: 3, subject }]);

  expect((await (await atConsole(group, "manager")).get("requests")).status).toBe(200);
  expect((await phone.post("sign-out")).text).toContain("You are signed out");
  advanceClock(1000);
  expect((await laptop.get("requests")).status).toBe(200);
});

test("Reset demo can be pressed three times a minute", async () => {
  setClock("2040-01-10T12:00:00Z");
  const finance = await atConsole(await newGroup(), "finance");
  const statuses = [];
  for (let press = 0; press < 4; press++) statuses.push((await finance.post("finance/reset-demo")).status);
  expect(statuses).toEqual([403, 403, 403, 429]);
  expect((await finance.get("finance")).status).toBe(200);
});
