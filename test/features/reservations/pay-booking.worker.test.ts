import { describe, expect, test } from "vitest";
import { HOLD_MS } from "../../../src/features/reservations/rules/reservations.ts";
import { checkout, overtaken, usd } from "../../support/worker/checkout.ts";
import { advanceClock } from "../../support/worker/clock.ts";
import { everythingStored } from "../../support/worker/database.ts";

const onArrival = (booking_id, more) => ({ booking_id, method: "on_arrival", ...more });
const recorded = (booking_id, more) => ({ booking_id, method: "recorded", reference: "T-1", ...more });

test("paying on arrival confirms and receives nothing, until the desk settles it once", async () => {
  const { group, guest, desk, book } = await checkout();
  const booking_id = await book();
  const confirmed = { status: "confirmed", hold_expires_at: null, paid: usd("0.00") };
  expect(await guest.call("pay_booking", onArrival(booking_id))).toMatchObject(confirmed);
  advanceClock(HOLD_MS);
  expect(await guest.call("get_booking", { booking_id })).toMatchObject(confirmed);

  const args = recorded(booking_id, { amount: 100.05 });
  const settled = { payment_method: "recorded", paid: usd("100.05") };
  expect(await desk.call("pay_booking", args)).toMatchObject({ ...settled, duplicate: false });
  expect(await desk.call("pay_booking", args)).toMatchObject({ ...settled, duplicate: true });
  expect(await desk.refusal("pay_booking", recorded(booking_id, { reference: "T-2" }))).toMatch(
    /^conflict: .* nothing is due/,
  );
  expect((await group.records()).find(({ detail }) => detail === "recorded")).toMatchObject({
    booking: booking_id,
    amount: "100.05",
    currency: "USD",
  });
});

test("a guest cannot take an allotment by promising to pay on arrival, and staff are not capped", async () => {
  const { guest, desk, book } = await checkout();
  const held = [];
  for (let stay = 0; stay < 7; stay++) held.push(await book());
  const results = await Promise.all(held.map((id) => guest.attempt("pay_booking", onArrival(id))));
  const refused = held.filter((_, index) => results[index].isError);
  expect(refused).toHaveLength(2);
  expect(await guest.refusal("pay_booking", onArrival(refused[0]))).toMatch(/^conflict: You already have 5/);
  expect((await desk.call("pay_booking", onArrival(refused[0]))).status).toBe("confirmed");
});

test("each way of paying wrongly is refused with its cause, and changes nothing", async () => {
  const { guest, desk, book, bookFlight } = await checkout();
  const booking_id = await book();
  const cases = [
    [guest, recorded(booking_id), /^denied: Only staff/],
    [guest, onArrival(await book({ property: "lodge" })), /^invalid: This hotel does not allow/],
    [guest, onArrival(await bookFlight()), /^invalid: A flight cannot/],
    [guest, onArrival(booking_id, { reference: "T-1" }), /^invalid: on_arrival takes no reference/],
    [desk, recorded(booking_id, { reference: undefined }), /^invalid: .* needs reference/],
    [desk, recorded(booking_id, { amount: 100.04 }), /^invalid: .* due, 100.05 USD/],
    [desk, recorded(booking_id, { amount: 100.06 }), /^invalid: .* due, 100.05 USD/],
    [desk, recorded("PMS-1"), /^invalid: .* hotel's own system/],
  ];
  for (const [who, args, cause] of cases) expect(await who.refusal("pay_booking", args)).toMatch(cause);
  expect(await desk.call("get_booking", { booking_id })).toMatchObject({
    status: "pending",
    paid: usd("0.00"),
  });
});

test("a card number is refused as a reference, and is neither repeated nor stored", async () => {
  const { group, desk, book } = await checkout();
  const booking_id = await book();
  const cards = [
    "4242424242424242",
    "visa 4242 4242 4242 4242 12/41",
    "4242_4242_4242_4242",
    "４２".repeat(8),
  ];
  for (const reference of cards) {
    expect(await desk.refusal("pay_booking", recorded(booking_id, { reference }))).toMatch(
      /^invalid: \D*card number\D*$/,
    );
  }
  expect(await everythingStored(group.id)).not.toMatch(/4242.?4242/);
});

test("a total of zero is confirmed by either method at any hotel, and records no payment", async () => {
  const { guest, desk, book } = await checkout({
    coupons: [{ property: "lodge", code: "FREE", percent: 100 }],
  });
  for (const [who, method] of [
    [guest, "on_arrival"],
    [desk, "recorded"],
  ]) {
    const booking_id = await book({ property: "lodge" });
    await guest.call("apply_coupon", { booking_id, code: "FREE" });
    const paid = await who.call("pay_booking", { booking_id, method, amount: 0 });
    expect(paid).toMatchObject({ status: "confirmed", paid: { amount: "0.00" } });
  }
});

describe("races", () => {
  test("a reference pays for one booking at each hotel, however it is typed", async () => {
    const { desk, book } = await checkout();
    const [slow, quick] = [await book(), await book()];
    const pay = (booking_id, reference) => () =>
      desk.attempt("pay_booking", recorded(booking_id, { reference }));
    expect(await overtaken(pay(slow, "t-1"), pay(quick, "T-1"))).toEqual(["conflict", "ok"]);
    expect(await desk.refusal("pay_booking", recorded(slow))).toMatch(/^conflict: .* that reference/);
    expect((await desk.call("get_booking", { booking_id: slow })).status).toBe("pending");
    expect((await desk.call("pay_booking", recorded(await book({ property: "lodge" })))).status).toBe(
      "confirmed",
    );
  });

  test("a booking is paid once, though two payments arrive together", async () => {
    const { desk, book } = await checkout();
    const booking_id = await book();
    const pay = (reference) => () => desk.attempt("pay_booking", recorded(booking_id, { reference }));
    expect(await overtaken(pay("T-1"), pay("T-2"))).toEqual(["conflict", "ok"]);
    expect((await desk.call("get_booking", { booking_id })).paid).toEqual(usd("100.05"));
  });

  /** Ada holds the only room for one more millisecond, and Bo wants it. */
  async function lastMoment() {
    const { group, desk, book, search } = await checkout({ rooms: 1 });
    const [{ offer_id }] = (await search()).offers;
    const booking_id = await book();
    const other = await group.as("guest", { email: "bo@example.com" });
    advanceClock(HOLD_MS - 1);
    return {
      pay: () => desk.attempt("pay_booking", recorded(booking_id)),
      read: () => desk.call("get_booking", { booking_id }),
      takeRoom() {
        advanceClock(1);
        return other.attempt("create_booking", { offer_id, traveler_name: "Bo Lind" });
      },
    };
  }

  test("a payment planned in time loses to the guest who took the room when the hold lapsed", async () => {
    const { pay, read, takeRoom } = await lastMoment();
    expect(await overtaken(pay, takeRoom)).toEqual(["conflict", "ok"]);
    expect(await read()).toMatchObject({ status: "lapsed", paid: usd("0.00") });
  });

  test("a payment that commits in time keeps the room", async () => {
    const { pay, takeRoom } = await lastMoment();
    expect((await pay()).structuredContent.status).toBe("confirmed");
    expect((await takeRoom()).content[0].text).toMatch(/^conflict/);
  });
});
