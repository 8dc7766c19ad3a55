import { env } from "cloudflare:workers";
import { expect, onTestFinished, test } from "vitest";
import { DAY_MS } from "../../../src/kernel/dates.ts";
import { checkout } from "../../support/worker/checkout.ts";
import { advanceClock } from "../../support/worker/clock.ts";
import { atConsole, formOn } from "../../support/worker/console.ts";
import { newGroup } from "../../support/worker/group.ts";
import { scansIn, statementLog } from "../../support/worker/query-plans.ts";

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

const unescaped = (html) => html.replaceAll("&amp;", "&");

function submit(browser, { action, fields }, typed = {}) {
  return browser.post(action, { ...fields, next: unescaped(fields.next), ...typed });
}

function linkOn({ html }, words) {
  const query = new RegExp(`href="([^"]*)"[^>]*>${words}<`).exec(html)?.[1];
  return query && `requests${unescaped(query)}`;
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
  expect(first.html).not.toContain('"prose">Wish 20.');

  const second = await manager.get(`requests${/href="(\?cursor=[^"]+)"/.exec(first.html)[1]}`);
  expect(second.html).toContain('"prose">Wish 20.');
  const { action, fields } = formOn(second, "complete");
  expect((await manager.post(action, fields)).text).toMatch(
    /20 waiting .*Other request for Ada Okafor \(B1\)\. Marked done/,
  );
});

test("filters hold from page to page, in both directions, and through decisions", {
  tags: ["slow"],
}, async () => {
  const { group, desk, ask, manager } = await hotelWith();
  await group.addBookings([{ booking_id: "L1", property: "lodge" }]);
  await ask(75);
  await desk.call("create_booking_request", { booking_id: "L1", kind: "other", details: "At the lodge." });
  for (let wish = 1; wish <= 42; wish++) {
    advanceClock(1000);
    await desk.call("create_booking_request", { booking_id: "B1", kind: "other", details: `Wish ${wish}.` });
  }
  const wishesOn = ({ html }) => [...html.matchAll(/"prose">Wish (\d+)/g)].map(([, wish]) => Number(wish));
  expect((await manager.get("requests?property=lodge&kind=")).text).toMatch(/ 1 waiting .*At the lodge/);
  expect((await manager.get("requests?property=lodge&kind=credit")).text).toContain("Nothing matches");

  const first = await manager.get("requests?property=beach&kind=other");
  expect(first.text).toContain("42 waiting");
  expect(linkOn(first, "Previous page")).toBeUndefined();
  const second = await manager.get(linkOn(first, "Next page"));
  const third = await manager.get(linkOn(second, "Next page"));
  expect(wishesOn(third)).toEqual([41, 42]);
  expect(linkOn(third, "Previous page")).toBe(linkOn(first, "Next page"));
  expect(linkOn(second, "Previous page")).toBe("requests?property=beach&kind=other");

  const once = await submit(manager, formOn(second, "complete"));
  const twice = await submit(manager, formOn(once, "complete"));
  expect(twice.text).toContain("40 waiting");
  expect(wishesOn(twice)).toEqual([...wishesOn(second), 41, 42]);
  expect(twice.text.match(/Marked done/g)).toHaveLength(2);
  expect(linkOn(twice, "Previous page")).toBe("requests?property=beach&kind=other");
});

test("a click meant as the first of two never grants", async () => {
  const { group, ask, seenByDesk, manager } = await hotelWith();
  const other = await atConsole(group, "manager");
  const credit = await ask(600);
  const opened = await other.get("requests");
  expect(opened.text).toContain("Agree as first of two");
  expect((await approve(manager, credit)).text).toContain(
    "Credit of USD 600.00 for Ada Okafor (B1). One manager has agreed",
  );

  const stale = await submit(other, formOn(opened, "approve"));
  expect(stale.status).toBe(409);
  expect(stale.text).toMatch(/Things changed .*nothing was granted\. Look again/);
  expect(stale.text).toContain(`${manager.email} has agreed`);
  expect((await seenByDesk(credit)).state).toBe("waiting");
  expect((await submit(other, formOn(stale, "approve"))).text).toMatch(/Inbox .*0 waiting .*Approved\./);
});

test("a card shows like requests on its booking, and why earlier ones were rejected", async () => {
  const { group, desk, ask, manager } = await hotelWith();
  await group.addBookings([{ booking_id: "B2" }]);
  await manager.post(`requests/${(await ask(75)).request_id}/reject`, { reason: "Offer dinner instead." });
  for (const amount of [1, 2, 3, 4, 5]) {
    advanceClock(1000);
    await ask(amount);
  }
  const again = { amount: 75, reason: "A very noisy night." };
  const credit = await desk.call("issue_credit_request", { ...again, booking_id: "B1" });
  const elsewhere = await desk.call("issue_credit_request", { ...again, booking_id: "B2" });

  const log = statementLog();
  onTestFinished(log.watch());
  for (const path of ["requests?property=beach&kind=credit", credit.approval_url]) {
    const { text } = await manager.get(path);
    expect(text).toMatch(/Rejected before .*Credit of USD 75.00 Rejected .*Offer dinner instead\./);
    expect(text.match(/Credit of USD \d\.00/g)).toEqual([5, 4, 3].map((n) => `Credit of USD ${n}.00`));
  }
  expect((await manager.get(elsewhere.approval_url)).text).not.toMatch(/Similar requests|Rejected/);
  expect(await scansIn(log.seen)).toEqual([]);
});

test("a reference that was used before is questioned, and posted once the clerk confirms it", async () => {
  const { ask, seenByDesk, manager } = await hotelWith();
  const [first, second] = [await ask(10), await ask(20)];
  await manager.post(`requests/${first.request_id}/post`, { reference: "F-1" });
  const asked = await submit(manager, formOn(await manager.get("requests/to-post"), "post"), {
    reference: " F-1 ",
  });
  expect(asked.status).toBe(409);
  expect(asked.text).toMatch(/Nothing was saved.* F-1 .*Credit of USD 10.00/);
  expect(asked.html).toMatch(/<input(?=[^>]* name="confirmed")(?=[^>]* value="F-1")/);
  const form = formOn(asked, "post");
  expect((await submit(manager, form, { reference: "F-1", confirmed: "F-0" })).status).toBe(409);
  expect((await seenByDesk(second)).state).toBe("granted");
  await submit(manager, form, { reference: "F-1", confirmed: "F-1" });
  expect(await seenByDesk(second)).toMatchObject({ status: "posted", reference: "F-1" });
});

test("a refund is paid back, and never asks for a PMS reference", { tags: ["slow"] }, async () => {
  const { group, guest, desk, book } = await checkout();
  const booking_id = await book();
  await desk.call("pay_booking", { booking_id, method: "recorded", reference: "T-77" });
  // The stay's own item rightly speaks of the PMS, and would share these lists with the refund.
  await env.DB.prepare("DELETE FROM requests WHERE hotel_group_id = ? AND kind = 'new_booking'")
    .bind(group.id)
    .run();
  const { request_id } = await guest.call("request_refund", {
    booking_id,
    amount: 40,
    reason: "No hot water.",
  });
  const manager = await atConsole(group, "manager");
  const approved = await submit(manager, formOn(await manager.get("requests"), "approve"));
  expect(approved.text).toContain(`(${booking_id}). Approved, still to pay back.`);
  const toPost = await manager.get("requests/to-post");
  expect(toPost.text).toMatch(/Pay it back the way it was paid.* Refund reference Mark paid back/);
  const blank = await submit(manager, formOn(toPost, "post"));
  expect(blank.text).toContain("Nothing was saved. Fill in “Refund reference”.");
  const paid = await submit(manager, formOn(toPost, "post"), { reference: "T-78" });
  expect(paid.text).toContain("Marked paid back as T-78.");
  const afterwards = [await manager.get("requests/closed"), await manager.get(`requests/${request_id}`)];
  for (const { text } of afterwards) expect(text).toMatch(/Paid back .*Refund reference T-78/);
  for (const { text } of [approved, toPost, blank, paid, ...afterwards]) expect(text).not.toContain("PMS");
});

test("a credit that was reversed while a clerk posted it goes on the list to undo", async () => {
  const { group, ask, manager } = await hotelWith();
  const clerk = await atConsole(group, "finance");
  const { request_id } = await ask(50);
  const opened = formOn(await clerk.get("requests/to-post"), "post");
  const reversed = await manager.post(`requests/${request_id}/reverse`, { reason: "Wrong room." });
  expect(reversed.text).toContain("Reversed. It was not marked posted, so do not post it.");
  const { html } = await clerk.get(`requests/${request_id}`);
  expect(html).toMatch(/<summary[^>]*>I had already posted it/);
  expect(html).not.toContain('class="primary"');

  expect((await submit(clerk, opened, { reference: "F-1" })).text).toMatch(
    /Reversed, but it was posted as F-1\. Undoing that posting is on the to-post list.* Undo a credit of USD 50.00/,
  );
});

test.each([
  ["reject", 75, {}, "Fill in “Reason”."],
  ["reverse", 10, {}, "Fill in “Reason”."],
  ["post", 10, {}, "Fill in “PMS reference”."],
  ["post", 10, { reference: "9".repeat(101) }, "“PMS reference” takes at most 100 characters."],
  ["approve", 75, { seen: "x" }, "Look again, then decide."],
])("a mistake in the form to %s is told in the page's own words", async (action, amount, typed, words) => {
  const { ask, manager } = await hotelWith();
  const refused = await manager.post(`requests/${(await ask(amount)).request_id}/${action}`, typed);
  expect(refused.status).toBe(400);
  expect(refused.text).toContain(words);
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

test("a manager who asked for 600 may be one of the two, but must click", async () => {
  const { group, ask, seenByDesk, manager } = await hotelWith();
  const credit = await ask(600, await group.as("manager", { email: manager.email }));
  await approve(await atConsole(group, "manager"), credit);
  expect((await seenByDesk(credit)).state).toBe("waiting");
  await approve(manager, credit);
  expect((await seenByDesk(credit)).status).toBe("approved");
});

test.each([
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
  expect((await finance.post(action, { ...fields, reference: "F-1" })).text).toContain(
    "Credit of USD 50.00 for B1. Marked posted as F-1.",
  );
  expect((await finance.get("requests/to-post")).text).toContain("Nothing to post");
  expect((await manager.post(action, { reference: "F-2" })).status).toBe(409);
  expect((await ask(1)).state).toBe("waiting");

  const reverse = `requests/${credit.request_id}/reverse`;
  expect((await finance.post(reverse, { reason: "Wrong room." })).status).toBe(403);
  await manager.post(reverse, { reason: "Wrong room." });
  expect((await manager.post(reverse, { reason: "Again." })).status).toBe(409);
  expect((await finance.get("requests/closed")).text).toContain("Reversed after it was posted as F-1");
  const undo = await finance.get("requests/to-post");
  expect(undo.text).toMatch(/Undo a credit of USD 50.00 To undo in the PMS .*Take the credit off the folio/);
  const creditPage = async () => (await finance.get(`requests/${credit.request_id}`)).text;
  expect(await creditPage()).toContain("Undoing that posting is on the to-post list");
  await submit(finance, formOn(undo, "post"), { reference: "F-9" });
  expect(await creditPage()).toContain("That posting has been undone");
  expect(await seenByDesk(credit)).toMatchObject({ status: "reversed", amount: { amount: "50.00" } });
  expect((await ask(49)).status).toBe("issued");
});

test("the desk sees a waiting credit, and cannot approve it", async () => {
  const { group, ask, manager } = await hotelWith();
  const credit = await ask(75);
  const desk = await atConsole(group, "front_desk");
  const { text } = await desk.get("requests");
  expect(text).toContain("A manager must decide");
  expect(text).not.toMatch(/Approve|Reject/);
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
