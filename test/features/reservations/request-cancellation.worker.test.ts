import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { DAY_MS } from "../../../src/kernel/dates.ts";
import { checkout, overtaken, usd } from "../../support/worker/checkout.ts";
import { advanceClock } from "../../support/worker/clock.ts";
import { atConsole, formOn, newBrowser } from "../../support/worker/console.ts";
import { requestsOf } from "../../support/worker/database.ts";

const reason = "Plans changed.";

/** Ada has paid 100.05 for a stay on these terms. It is 1 March at the hotel. */
async function paid(refundable, freeUntil) {
  const shop = await checkout();
  const { group, desk } = shop;
  const booking_id = await shop.book();
  await desk.call("pay_booking", { booking_id, method: "recorded", reference: "T-1" });
  await env.DB.prepare("UPDATE reservations SET refundable = ?, free_until = ? WHERE hotel_group_id = ?")
    .bind(refundable, freeUntil, group.id)
    .run();
  const manager = await group.as("manager");
  async function card({ request_id }, email = manager.email) {
    const browser = await atConsole(group, "manager", { email });
    const page = await browser.get(`requests/${request_id}`);
    const approve = async () => {
      const { action, fields } = formOn(page, "approve");
      return (await browser.post(action, fields)).status;
    };
    return { text: page.text, approve };
  }
  const refunds = async () => (await shop.guest.call("list_requests", { kind: "refund" })).requests;
  return { ...shop, manager, booking_id, ask: { booking_id, reason }, card, refunds };
}

describe("request_cancellation", () => {
  test("asked on the last free day and approved nine days later, it is refunded by the same click", async () => {
    const { guest, booking_id, ask, card, refunds } = await paid(1, "2040-03-01");
    expect(await guest.refusal("cancel_booking", ask)).toMatch(/^denied.*request_cancellation/);
    const asked = await guest.call("request_cancellation", ask);
    expect(asked).toMatchObject({
      status: "pending_approval",
      terms: expect.stringContaining("free until the end of 2040-03-01"),
      refundable: true,
      money_back: expect.stringMatching(/Once a manager approves, .*100.05.* will come back/),
    });
    const confirmation = async () =>
      (await newBrowser().get((await guest.call("get_booking", { booking_id })).receipt_url)).text;
    expect(await confirmation()).toContain("free until the end of 1 Mar 2040");
    expect((await guest.call("get_booking", { booking_id })).status).toBe("confirmed");
    advanceClock(9 * DAY_MS);
    const { text, approve } = await card(asked);
    expect(text).toMatch(/Cancelling is free.*also approves a refund of USD 100.05/);
    expect(await approve()).toBe(200);
    // A second click repeats the first, and must add no refund.
    await approve();
    expect(await refunds()).toMatchObject([{ status: "approved", amount: usd("100.05") }]);
    expect(await guest.call("get_booking", { booking_id })).toMatchObject({
      status: "cancelled",
      refund_pending: usd("100.05"),
    });
    expect(await confirmation()).not.toMatch(/not refundable|is free/);
  });

  test("the refund of a manager's own cancellation waits for another manager", async () => {
    const { manager, desk, booking_id, ask, card, refunds } = await paid(1, "2040-03-01");
    await desk.call("issue_credit_request", { booking_id, amount: 10, reason });
    const asked = await manager.call("request_cancellation", ask);
    expect(asked.money_back).toMatch(/another manager approves, .*90.05.* will come back/);
    const { text, approve } = await card(asked);
    expect(text).toMatch(/refund of USD 90.05. It waits for another manager.*USD 10.00 of what was paid/);
    await approve();
    const [refund] = await refunds();
    expect(refund).toMatchObject({ status: "pending_approval", amount: usd("90.05") });
    advanceClock(2 * DAY_MS);
    expect((await card(refund)).text).toContain("Nobody approves their own request");
    const second = await card(refund, "second@example.com");
    expect(second.text).not.toContain("give no refund");
    expect(await second.approve()).toBe(200);
  });

  test.each([
    [0, null, "It is not refundable"],
    [1, "2040-02-29", "Free cancellation ended"],
  ])("with refundable %s and free until %s, the hotel keeps the money", async (refundable, until, terms) => {
    const { guest, ask, card, refunds } = await paid(refundable, until);
    const asked = await guest.call("request_cancellation", ask);
    expect(asked.terms).toContain(terms);
    expect(asked).toMatchObject({
      refundable: false,
      terms: expect.stringContaining("not refundable"),
      money_back: expect.stringMatching(/the hotel keeps .*100.05/),
    });
    const { text, approve } = await card(asked);
    expect(text).toMatch(new RegExp(`${terms}.*The hotel keeps the USD 100.05`));
    expect(await approve()).toBe(200);
    expect(await refunds()).toEqual([]);
    const { receipt_url } = await guest.call("get_booking", { booking_id: ask.booking_id });
    expect((await newBrowser().get(receipt_url)).text).toMatch(/is cancelled.*not refundable/);
    const refund = await guest.call("request_refund", { ...ask, amount: 50 });
    expect((await card(refund)).text).toContain(`give no refund for cancelling. ${terms}`);
  });

  test("one waits at a time, even in a race, and a repeat gives the same one", async () => {
    const { group, guest, desk, ask } = await paid(null, null);
    const outcomes = await overtaken(
      () => desk.attempt("request_cancellation", ask),
      () => guest.attempt("request_cancellation", ask),
    );
    expect(outcomes[0]).toMatch(/^conflict/);
    const filed = (await requestsOf(group.id)).filter(({ kind }) => kind !== "new_booking");
    expect(filed).toMatchObject([{ kind: "cancellation", asked_role: "guest" }]);
    expect(await guest.call("request_cancellation", ask)).toMatchObject({
      request_id: filed[0].request_id,
      duplicate: true,
    });
  });

  test("only one's own unpaid hold is released at once", async () => {
    const { group, guest, desk, book, search } = await checkout({ rooms: 1 });
    const cancel = async (who, booking_id) =>
      (await who.call("request_cancellation", { booking_id, reason })).status;
    const booking_id = await book();
    expect((await search()).offers).toEqual([]);
    expect(await cancel(guest, booking_id)).toBe("done");
    expect((await guest.call("get_booking", { booking_id })).status).toBe("cancelled");
    expect(await cancel(desk, await book())).toBe("done");
    expect(await cancel(await group.as("front_desk"), await book())).toBe("pending_approval");
    await group.addBookings([
      { booking_id: "PMS-2", status: "pending", check_in: "2040-04-01", check_out: "2040-04-02" },
    ]);
    expect(await cancel(guest, "PMS-2")).toBe("pending_approval");
  });
});

describe("what a guest sees of the requests on their stay", () => {
  test("those that concern them, without staff's words, and not to withdraw", async () => {
    const { group, guest, desk, manager, booking_id } = await paid(null, null);
    const words = { booking_id, reason: "SECRET reason" };
    const service = (kind, more) =>
      desk.call("create_booking_request", { booking_id, kind, details: "SECRET details", ...more });
    const late = await service("late_checkout", { time: "14:00", room: "SECRET", activity_id: "SECRET" });
    await desk.call("update_request", {
      request_id: late.request_id,
      action: "complete",
      fee: 20,
      note: "SECRET note",
    });
    const other = await service("other");
    await desk.call("issue_credit_request", { ...words, amount: 5 });
    await manager.call("override_price", { ...words, total: 90 });
    await desk.call("request_refund", { ...words, amount: 5 });
    // Ada also works at the desk.
    const adaAtDesk = await group.as("front_desk", { email: "ada@example.com" });
    const { request_id } = await adaAtDesk.call("request_cancellation", words);

    const seen = await guest.call("list_requests");
    expect(seen.requests.map(({ kind }) => kind).sort()).toEqual([
      "cancellation",
      "late_checkout",
      "refund",
      "service_fee",
    ]);
    expect(JSON.stringify(seen)).toContain("at 14:00");
    expect(JSON.stringify(seen)).not.toMatch(/SECRET|front_desk|"credit"|price_override/);
    const withdraw = (id) => guest.refusal("update_request", { request_id: id, action: "withdraw" });
    expect(await withdraw(request_id)).toMatch(/^denied/);
    expect(await withdraw(other.request_id)).toMatch(/^not_found/);
    const ben = await group.as("guest", { email: "ben@example.com" });
    expect((await ben.call("list_requests")).requests).toEqual([]);
  });

  test("a rejection of staff's request neither bars the guest's nor is quoted to them", async () => {
    const { guest, desk, booking_id } = await paid(null, null);
    const ask = { booking_id, kind: "late_checkout", details: "Until two." };
    const { request_id } = await desk.call("create_booking_request", ask);
    await desk.call("update_request", { request_id, action: "reject", note: "SECRET" });
    expect((await guest.call("create_booking_request", ask)).status).toBe("PENDING");
  });

  test("asking to cancel in an other request is warned of, also when it is completed", async () => {
    const { guest, desk, booking_id } = await paid(null, null);
    const details = "Please cancel my booking.";
    const { request_id, warnings } = await guest.call("create_booking_request", {
      booking_id,
      kind: "other",
      details,
    });
    expect(warnings).toEqual([expect.stringContaining("request_cancellation")]);
    const done = await desk.call("update_request", { request_id, action: "complete" });
    expect(done.warning).toContain("does not cancel the booking");
  });
});
