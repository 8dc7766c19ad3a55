// @module-tag slow
import { stringify } from "csv-stringify/sync";
import { expect } from "vitest";
import { connect } from "../../../scripts/support/assistant.ts";
import { addDays } from "../../../src/kernel/dates.ts";
import { browserTest, expectAccessible, newPage } from "../../support/e2e/browser.ts";
import { newGroup, server } from "../../support/e2e/server.ts";
import { joinByPasskey } from "../../support/e2e/sign-in.ts";

const GUEST = { role: "guest", email: "ada@example.com" };
const DESK = { role: "front_desk", email: "dana@example.com" };
const MANAGER = { role: "manager", email: "mia@example.com", name: "Mia Lindqvist" };

const inDays = (days) => addDays(new Date().toISOString().slice(0, 10), days);
const usd = (amount) => ({ amount, currency: "USD" });
const STAY = { check_in: inDays(7), check_out: inDays(9), adults: 2 };
const ROOM = { property: "beach", room_type: "Ocean King", rooms: 2, capacity: 2 };

const STOCK = {
  allotments: [
    { ...ROOM, date: inDays(7), rate: "189.99" },
    { ...ROOM, date: inDays(8), rate: "219.50" },
  ],
  coupons: [{ property: "beach", code: "SPRING15", percent: 15, max_uses: 1 }],
  members: [{ email: GUEST.email, name: "Ada Okafor", tier: "Gold", points: 5000 }],
};

/** Makes each call on a connection of its own, so that nothing can rest on a session. */
async function callerFor(groupId, { role, email }) {
  const { key } = await server.admin("POST", `/groups/${groupId}/keys`, { role, email, rate_limit: 1000 });
  return async (tool, args) => {
    const assistant = await connect({ url: server.url, key });
    return assistant.call(tool, args).finally(() => assistant.close());
  };
}

async function approve(page, outcome) {
  await page.getByRole("button", { name: "Approve" }).click();
  await page.getByText(outcome).waitFor();
}

browserTest("a guest books, the desk takes payment, and a manager refunds and cancels", async () => {
  const groupId = await newGroup();
  for (const [kind, rows] of Object.entries(STOCK)) {
    await server.admin("POST", `/groups/${groupId}/imports/${kind}`, stringify(rows, { header: true }));
  }
  const page = await newPage();
  await joinByPasskey(page, groupId, MANAGER);
  const guest = await callerFor(groupId, GUEST);
  const desk = await callerFor(groupId, DESK);
  const manager = await callerFor(groupId, MANAGER);
  const whatIsLeft = async () => ({
    rooms: (await guest("search_hotels", STAY)).offers[0].rooms_left,
    points: (await guest("check_loyalty")).points_balance,
  });

  const { offers } = await guest("search_hotels", STAY);
  expect(offers).toMatchObject([{ room_type: "Ocean King", rooms_left: 2, total: usd("409.49") }]);
  const held = await guest("create_booking", {
    offer_id: offers[0].offer_id,
    traveler_name: "Ada Okafor",
    points: 1234,
  });
  expect(held).toMatchObject({ status: "pending", points_value: usd("12.34"), total: usd("397.15") });
  expect(await whatIsLeft()).toEqual({ rooms: 1, points: 3766 });

  const { booking_id } = held;
  const discounted = await guest("apply_coupon", { booking_id, code: "spring15" });
  expect(discounted).toMatchObject({ discount: usd("61.42"), total: usd("335.73") });
  expect(await guest("add_traveler", { booking_id, traveler_name: "Ben Ito" })).toMatchObject({
    travelers: [{ name: "Ada Okafor" }, { name: "Ben Ito" }],
    total: usd("335.73"),
    paid: usd("0.00"),
  });

  await desk("pay_booking", { booking_id, method: "recorded", amount: 335.73, reference: "POS-7781" });
  const paid = { total: usd("335.73"), paid: usd("335.73") };
  const expectBooking = async (status, toPayBack) =>
    expect(await guest("get_booking", { booking_id })).toMatchObject({
      ...paid,
      status,
      refunded: usd("0.00"),
      refund_pending: usd(toPayBack),
    });
  await expectBooking("confirmed", "0.00");

  await page.goto(`/console/${groupId}/allotments`);
  await page.getByText("Ocean King").first().waitFor();
  await expectAccessible(page, "allotments");

  await guest("request_refund", { booking_id, amount: 300.5, reason: "Our flight was cancelled." });
  await expectBooking("confirmed", "0.00");
  await page.getByRole("link", { name: "Inbox" }).click();
  await page.getByText("the hotel would keep USD 35.23").waitFor();
  await expectAccessible(page, "refund");
  await approve(page, "Approved, still to pay back. It is now on the to-post list.");
  await expectBooking("confirmed", "300.50");

  const cancellation = await manager("cancel_booking", { booking_id, reason: "The guest cannot travel." });
  await expectBooking("confirmed", "300.50");
  await page.goto(new URL(cancellation.approval_url).pathname);
  await page.getByText("USD 35.23 was paid and is not refunded").waitFor();
  await expectAccessible(page, "cancellation");
  await approve(page, "Approved. The booking is changed.");
  await expectBooking("cancelled", "300.50");
  expect(await whatIsLeft()).toEqual({ rooms: 2, points: 5000 });

  await page.goto(`/console/${groupId}/bookings/beach/${booking_id}`);
  const shown = await page.getByRole("main").innerText();
  for (const text of ["Ben Ito", "POS-7781", "409.49", "61.42", "12.34", "335.73", "300.50"]) {
    expect(shown).toContain(text);
  }
  await expectAccessible(page, "reservation");
});
