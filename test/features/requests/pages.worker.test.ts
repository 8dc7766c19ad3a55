import { expect, test } from "vitest";
import { DAY_MS } from "../../../src/kernel/dates.ts";
import { advanceClock } from "../../support/worker/clock.ts";
import { atConsole, formOn } from "../../support/worker/console.ts";
import { newGroup } from "../../support/worker/group.ts";

async function hotelWith(booking = {}) {
  const group = await newGroup({ bookings: [{ booking_id: "B1", ...booking }] });
  const desk = await group.as("front_desk");
  const ask = (amount, asker = desk) =>
    asker.call("issue_credit_request", { booking_id: "B1", amount, reason: "A noisy night." });
  const seenByDesk = async ({ request_id }) =>
    (await desk.call("list_requests")).requests.find((request) => request.request_id === request_id);
  return { group, desk, ask, seenByDesk, manager: await atConsole(group, "manager") };
}

/** Opens the page that the asker's assistant was given, and reads its approve form. */
async function approvalForm(browser, credit) {
  return formOn(await browser.get(credit.approval_url), "approve");
}

async function approve(browser, credit) {
  const { action, fields } = await approvalForm(browser, credit);
  return browser.post(action, fields);
}

test("the inbox pages oldest first, and says what would change and who asked", async () => {
  const { desk, ask, manager } = await hotelWith();
  expect((await manager.get("requests")).text).toContain("Nothing is waiting");
  await ask(20);
  await ask(75);
  for (let wish = 1; wish <= 20; wish++) {
    advanceClock(1000);
    await desk.call("create_booking_request", { booking_id: "B1", kind: "other", details: `Wish ${wish}.` });
  }
  const first = await manager.get("requests");
  expect(first.text).toMatch(
    /21 waiting .*USD 20.00 → would become USD 95.00 of a total of USD 900.00.*Wish 19\./,
  );
  expect(first.text).toContain(`Asked by ${desk.email} (front desk)`);
  expect(first.text).not.toContain("Wish 20.");

  const second = await manager.get(`requests${/href="(\?cursor=[^"]+)"/.exec(first.html)[1]}`);
  expect(second.text).toContain("Wish 20.");
  const { action, fields } = formOn(second, "complete");
  expect((await manager.post(action, fields)).text).toMatch(/20 waiting Marked done/);
});

test("of two managers deciding at once, one decides", async () => {
  const { group, ask, seenByDesk, manager } = await hotelWith();
  const [second, third] = [await atConsole(group, "manager"), await atConsole(group, "manager")];
  const credit = await ask(75);
  const { action, fields } = await approvalForm(manager, credit);
  const pages = await Promise.all([
    manager.post(action, fields),
    second.post(action, fields),
    third.post(`requests/${credit.request_id}/reject`, { reason: "No." }),
  ]);
  expect(pages.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
  expect((await seenByDesk(credit)).status).toBe(pages[2].status === 200 ? "rejected" : "approved");
});

test("two approvals at once cannot pass one manager's limit together", async () => {
  const { group, desk, ask, manager } = await hotelWith();
  const second = await atConsole(group, "manager");
  const forms = [await approvalForm(manager, await ask(300)), await approvalForm(second, await ask(301))];
  await Promise.all([manager, second].map((browser, at) => browser.post(forms[at].action, forms[at].fields)));
  expect((await desk.call("list_requests", { state: "granted" })).total_count).toBe(1);
});

test("beyond one manager's limit, two different managers must agree", async () => {
  const { group, ask, seenByDesk, manager } = await hotelWith();
  const credit = await ask(500.01);
  const { action, fields } = await approvalForm(manager, credit);
  expect((await manager.post(action, fields)).text).toContain("You have agreed");
  await manager.post(action, fields);
  advanceClock(60 * 60 * 1000);
  expect((await manager.post(action, { ...fields, form_token: "a new page" })).status).toBe(403);
  expect((await seenByDesk(credit)).state).toBe("waiting");

  await approve(await atConsole(group, "manager"), credit);
  expect((await seenByDesk(credit)).status).toBe("approved");
  const decisions = (await group.records()).filter(
    ({ tool, amount }) => tool === "approve_request" && amount,
  );
  expect(decisions.map(({ detail }) => detail)).toEqual(["agreed", "denied", "approved"]);
});

test("the agreement of a manager who has since been disabled no longer counts", async () => {
  const { group, ask, seenByDesk, manager } = await hotelWith();
  const credit = await ask(600);
  await approve(manager, credit);
  await group.api("POST", "/people/disable", { email: manager.email });
  await approve(await atConsole(group, "manager"), credit);
  expect((await seenByDesk(credit)).state).toBe("waiting");
  await approve(await atConsole(group, "manager"), credit);
  expect((await seenByDesk(credit)).status).toBe("approved");
});

test.each([
  ["manager", 600, {}],
  ["manager", 10, { total: "" }],
  ["front_desk", 75, {}],
])("a credit asked as %s for %d needs another manager, and only one", async (role, amount, booking) => {
  const { group, ask, seenByDesk, manager } = await hotelWith(booking);
  const other = await atConsole(group, "manager");
  const credit = await ask(amount, await group.as(role, { email: manager.email }));
  expect(await approvalForm(manager, credit)).toBeUndefined();
  const { action, fields } = await approvalForm(other, credit);
  expect((await manager.post(action, fields)).status).toBe(403);
  await other.post(action, fields);
  expect((await seenByDesk(credit)).status).toBe("approved");
});

test("a booking cancelled before its approval is credited only with an acknowledgement", async () => {
  const { group, ask, seenByDesk, manager } = await hotelWith();
  const credit = await ask(75);
  const opened = await approvalForm(manager, credit);
  await group.addBookings([{ booking_id: "B1", status: "cancelled" }]);
  const stale = await manager.post(opened.action, { ...opened.fields, acknowledged: "true" });
  expect(stale.status).toBe(409);
  expect(stale.text).toContain("This booking is cancelled");

  const { action, fields } = formOn(stale, "approve");
  expect((await manager.post(action, fields)).status).toBe(400);
  expect((await seenByDesk(credit)).state).toBe("waiting");
  await manager.post(action, { ...fields, acknowledged: "true" });
  expect((await seenByDesk(credit)).status).toBe("approved");
});

test("the total and the expiry are checked again when it is decided", async () => {
  const { group, ask, seenByDesk, manager } = await hotelWith({ total: "100.00" });
  const credit = await ask(75);
  const { action, fields } = await approvalForm(manager, credit);
  await ask(40);
  expect((await manager.post(action, fields)).text).toContain("above its total");
  advanceClock(7 * DAY_MS);
  const nextWeek = await atConsole(group, "manager");
  expect((await nextWeek.post(action, fields)).text).toContain("it is expired");
  expect((await nextWeek.get("requests")).text).toContain("Nothing is waiting");
  expect((await seenByDesk(credit)).status).toBe("expired");
});

test("a rejection needs a reason, which the asker's assistant reads", async () => {
  const { ask, seenByDesk, manager } = await hotelWith();
  const credit = await ask(75);
  const reject = `requests/${credit.request_id}/reject`;
  expect((await manager.post(reject, { reason: " " })).status).toBe(400);
  await manager.post(reject, { reason: "Offer dinner instead." });
  expect(await seenByDesk(credit)).toMatchObject({ status: "rejected", note: "Offer dinner instead." });
});

test("a credit is posted once, and its reversal frees the limit and says to undo the posting", async () => {
  const { group, ask, seenByDesk, manager } = await hotelWith();
  const finance = await atConsole(group, "finance");
  const credit = await ask(50);
  const toPost = await finance.get("requests/to-post");
  expect(toPost.text).not.toMatch(/Okafor|Reverse/);
  const { action, fields } = formOn(toPost, "post");
  expect((await finance.post(action, { ...fields, reference: "F-1" })).text).toContain("Nothing to post");
  expect((await manager.post(action, { reference: "F-2" })).status).toBe(409);
  expect((await ask(1)).state).toBe("waiting");

  const reverse = `requests/${credit.request_id}/reverse`;
  expect((await finance.post(reverse, { reason: "Wrong room." })).status).toBe(403);
  await manager.post(reverse, { reason: "Wrong room." });
  expect((await manager.post(reverse, { reason: "Again." })).status).toBe(409);
  expect((await finance.get("requests/closed")).text).toContain("posted as F-1, so undo that posting");
  expect(await seenByDesk(credit)).toMatchObject({ status: "reversed", amount: { amount: "50.00" } });
  expect((await ask(49)).status).toBe("issued");
});

test("the desk sees a waiting credit without its total, and cannot approve it", async () => {
  const { group, ask, manager } = await hotelWith();
  const credit = await ask(75);
  const desk = await atConsole(group, "front_desk");
  const { text } = await desk.get("requests");
  expect(text).toContain("A manager must decide");
  expect(text).not.toMatch(/Approve|Reject|\b900\b/);
  const { action, fields } = await approvalForm(manager, credit);
  expect((await desk.post(action, fields)).status).toBe(403);
});

test("another hotel's and another group's requests and bookings are not there", async () => {
  const { group, ask, seenByDesk, manager } = await hotelWith();
  const credit = await ask(75);
  const { fields } = await approvalForm(manager, credit);
  const strangers = [
    await atConsole(group, "manager", { properties: ["lodge"] }),
    await atConsole(await newGroup(), "manager"),
  ];
  for (const stranger of strangers) {
    expect((await stranger.get("requests")).text).toContain("Nothing is waiting");
    expect((await stranger.get(`requests/${credit.request_id}`)).status).toBe(404);
    expect((await stranger.post(`requests/${credit.request_id}/approve`, fields)).status).toBe(404);
    expect((await stranger.get("bookings/beach/B1")).status).toBe(404);
  }
  expect((await seenByDesk(credit)).state).toBe("waiting");
});

test("no assistant can reach a console tool", async () => {
  const modules = Object.values(import.meta.glob("../../../src/features/*/tools/*.ts", { eager: true }));
  const tools = modules.flatMap(Object.values).filter((value) => value.toolset === "console");
  expect(tools.map(({ name }) => name)).toContain("approve_request");
  const assistant = await (await newGroup()).as("manager");
  for (const { name, example } of tools) {
    await expect(assistant.attempt(name, example), name).rejects.toMatchObject({ code: -32602 });
  }
});
