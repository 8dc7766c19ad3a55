import { expect, test } from "vitest";
import { DAY_MS, MINUTE_MS } from "../../../src/kernel/dates.ts";
import { checkout } from "../../support/worker/checkout.ts";
import { advanceClock } from "../../support/worker/clock.ts";
import { atConsole, formOn, newBrowser } from "../../support/worker/console.ts";
import { everythingStored } from "../../support/worker/database.ts";
import { overrideSettings } from "../../support/worker/settings.ts";

const open = (url) => newBrowser().get(url);

async function confirmedStay() {
  const made = await checkout();
  const booking_id = await made.book({ traveler_name: "Ada <b>Okafor</b>" });
  const held = await made.guest.call("get_booking", { booking_id });
  const { receipt_url } = await made.guest.call("pay_booking", { booking_id, method: "on_arrival" });
  return { ...made, booking_id, held, receipt_url };
}

test("the confirmation shows the stay and its money as they stand, and each view is recorded", async () => {
  const { group, guest, desk, booking_id, held, receipt_url } = await confirmedStay();
  await group.api("PATCH", "/properties/beach", { address: "1 Shore Road", phone: "+1 555 0100" });
  expect(held.receipt_url).toBeNull();
  expect((await desk.call("get_booking", { booking_id: "PMS-1" })).receipt_url).toBeNull();
  expect((await guest.call("get_booking", { booking_id })).receipt_url).toBe(receipt_url);

  const page = await open(receipt_url);
  expect(page.text).toContain(
    `Your booking is confirmed Booking ${booking_id} Room King Check-in 14 Mar 2040 Check-out 15 Mar 2040 For Ada &lt;b&gt;Okafor&lt;/b&gt;`,
  );
  expect(page.text).toMatch(
    /Total USD 100.05 To pay on arrival USD 100.05 .*cancellation policy.* 1 Shore Road \+1 555 0100/,
  );
  expect(page.headers.get("Cache-Control")).toContain("no-store");
  expect((await group.records()).filter(({ tool }) => tool === "receipt.view")).toMatchObject([
    { role: "anonymous", booking: booking_id },
  ]);

  await desk.call("pay_booking", { booking_id, method: "recorded", reference: "TILL-77" });
  const { request_id } = await guest.call("request_refund", {
    booking_id,
    amount: 20,
    reason: "No hot water.",
  });
  const manager = await atConsole(group, "manager");
  const { action, fields } = formOn(await manager.get(`requests/${request_id}`), "approve");
  await manager.post(action, fields);
  const { text } = await open(receipt_url);
  expect(text).toContain("Total USD 100.05 Paid on 1 Mar 2040 USD 100.05 Refund on its way USD 20.00");
  expect(text).not.toMatch(/TILL-77|ada@example.com/);

  expect((await manager.get(`bookings/beach/${booking_id}`)).html).toContain(`href="${receipt_url}"`);
  const signature = receipt_url.slice(-32);
  expect(JSON.stringify([await everythingStored(group.id), await group.records()])).not.toContain(signature);
});

test("a link that is altered, another group's, over, or of an erased guest gets one refusal", {
  tags: ["slow"],
}, async () => {
  const [erased, { group, receipt_url }] = [await confirmedStay(), await confirmedStay()];
  await erased.group.api("POST", "/erase", { email: "ada@example.com" });
  const refused = [
    await open(erased.receipt_url),
    await open(receipt_url.slice(0, -1)),
    await open(receipt_url.replace(group.id, erased.group.id)),
    await open(receipt_url.replace(group.id, "nobody")),
  ];
  advanceClock(29 * DAY_MS);
  expect((await open(receipt_url)).status).toBe(200);
  advanceClock(DAY_MS);
  refused.push(await open(receipt_url));
  expect(refused[0].text).toContain("This link has expired");
  expect(refused[0].text).not.toContain("console");
  for (const page of refused) expect(page).toMatchObject({ status: 404, html: refused[0].html });
});

test("a link rests on the server's own key too, so that a copy of the database cannot make one", async () => {
  const { guest, booking_id, receipt_url } = await confirmedStay();
  await overrideSettings({ CREDENTIALS_KEY: "d".repeat(64) });
  expect((await open(receipt_url)).status).toBe(404);
  expect((await open((await guest.call("get_booking", { booking_id })).receipt_url)).status).toBe(200);
});

test("a link's holder cannot flood the audit log", { tags: ["slow"] }, async () => {
  const { group, receipt_url } = await confirmedStay();
  for (let view = 0; view < 60; view++) await open(receipt_url);
  expect((await open(receipt_url)).status).toBe(429);
  expect((await group.records()).filter(({ tool }) => tool === "receipt.view")).toHaveLength(60);
  advanceClock(MINUTE_MS);
  expect((await open(receipt_url)).status).toBe(200);
});

test("the confirmation shows what a raised price leaves to pay", async () => {
  const { group, desk, booking_id, receipt_url } = await confirmedStay();
  await desk.call("pay_booking", { booking_id, method: "recorded", reference: "TILL-77" });
  const asked = { booking_id, total: 120, reason: "A larger room." };
  const { request_id } = await (await group.as("manager")).call("override_price", asked);
  const manager = await atConsole(group, "manager");
  const { action, fields } = formOn(await manager.get(`requests/${request_id}`), "approve");
  await manager.post(action, fields);
  expect((await open(receipt_url)).text).toContain("Still to pay USD 19.95");
});
