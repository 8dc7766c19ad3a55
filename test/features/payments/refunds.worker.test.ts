import { expect, test } from "vitest";
import { DAY_MS, MINUTE_MS } from "../../../src/kernel/dates.ts";
import { race } from "../../support/worker/assistant.ts";
import { usd } from "../../support/worker/checkout.ts";
import { advanceClock } from "../../support/worker/clock.ts";
import { paidHotel, payingHotel } from "../../support/worker/stripe.ts";

const CREATE = "POST /v1/refunds";
const PENDING = { refund_pending: usd("40.00"), refunded: usd("0.00") };
const PAID_BACK = { refund_pending: usd("0.00"), refunded: usd("40.00") };

/** The guest asks and a manager approves. Gives a reader of the request's row. */
async function refund(hotel, amount = 40) {
  const { guest, booking_id } = hotel;
  const asked = await guest.call("request_refund", { booking_id, amount, reason: "The pool was shut." });
  await hotel.approve(asked);
  return async () => (await hotel.rows("requests")).find(({ request_id }) => request_id === asked.request_id);
}
const shows = (hotel, values) => async () => expect(await hotel.shown()).toMatchObject(values);

test.each([
  ["USD", "100.05", 10_005],
  ["JPY", "15001", 15_001],
  ["KWD", "30.250", 30_250],
  ["ISK", "14001", 1_400_100],
])(
  "%s %s is charged and, after a cancellation, paid back exactly",
  { tags: ["slow"] },
  async (currency, amount, atStripe) => {
    const hotel = await paidHotel({ currency, rate: amount });
    await hotel.change("cancel_booking");
    await refund(hotel, Number(amount));
    await hotel.idle();
    expect(hotel.fake.sessions).toMatchObject([{ amount_total: atStripe, currency: currency.toLowerCase() }]);
    expect(hotel.fake.refunds).toMatchObject([{ amount: atStripe }]);
    const whole = { amount, currency };
    expect(await hotel.shown()).toMatchObject({ status: "cancelled", paid: whole, refunded: whole });
  },
);

test("an amount that a card cannot take is never rounded", async () => {
  const { guest, booking_id } = await payingHotel({ currency: "KWD", rate: "30.255" });
  expect(await guest.refusal("pay_booking", { booking_id, method: "link" })).toMatch(/^invalid.*30.255 KWD/);
});

test("a refund is pending until Stripe confirms it, whatever the order of its events", async () => {
  const hotel = await paidHotel();
  const { fake } = hotel;
  fake.refundStatus = "pending";
  const row = await refund(hotel);
  await hotel.idle();
  const created = fake.events.at(-1);
  await hotel.deliver(created);
  expect(await hotel.shown()).toMatchObject(PENDING);
  const byHand = { request_id: (await row()).request_id, action: "mark_posted", reference: "T-1" };
  expect(await (await hotel.manager()).refusal("update_request", byHand)).toMatch(/^conflict.*by hand/);

  const confirmed = fake.settleRefund();
  expect(await race(3, () => hotel.deliver(confirmed))).toEqual([200, 200, 200]);
  await hotel.deliver(created);
  expect(await hotel.shown()).toMatchObject(PAID_BACK);
  expect(await row()).toMatchObject({ status: "posted", reference: fake.refunds[0].id });
  expect(fake.refunds).toHaveLength(1);
});

test("a refund whose event is never sent is confirmed by polling", { tags: ["slow"] }, async () => {
  const hotel = await paidHotel();
  hotel.fake.refundStatus = "pending";
  await refund(hotel);
  await hotel.idle();
  hotel.fake.settleRefund();
  await hotel.eventually(shows(hotel, PAID_BACK));
});

test("a refund whose reply is lost is made once, even after Stripe has forgotten its key", {
  tags: ["slow"],
}, async () => {
  const hotel = await paidHotel();
  const { fake } = hotel;
  fake.failNext("lost", { on: CREATE });
  await refund(hotel);
  await hotel.until(() => expect(fake.refunds).toHaveLength(1));
  expect(await hotel.shown()).toMatchObject(PENDING);
  advanceClock(DAY_MS + MINUTE_MS);
  await hotel.eventually(shows(hotel, PAID_BACK));
  expect(fake.refunds).toHaveLength(1);
});

test.each([500, "hang"])(
  "a refund that meets a %s is tried again, and made once",
  { tags: ["slow"] },
  async (fault) => {
    const hotel = await paidHotel();
    const { fake } = hotel;
    hotel.failNext(fault, { on: CREATE });
    await refund(hotel);
    await hotel.until(() => expect(fake.requests).toContain(CREATE));
    expect(await hotel.shown()).toMatchObject(PENDING);
    await hotel.eventually(shows(hotel, PAID_BACK));
    expect(fake.refunds).toMatchObject([{ amount: 4000 }]);
  },
);

test("a refund that Stripe refuses goes to staff, who can pay it back by hand", {
  tags: ["slow"],
}, async () => {
  const hotel = await paidHotel();
  hotel.fake.failNext(400, { on: CREATE });
  const row = await refund(hotel);
  expect(await hotel.told("staff must pay it back")).toHaveLength(1);
  expect(await row()).toMatchObject({ status: "approved", posting: "failed" });
  expect(await hotel.shown()).toMatchObject(PENDING);

  const byHand = { request_id: (await row()).request_id, action: "mark_posted", reference: "T-1" };
  await (await hotel.manager()).call("update_request", byHand);
  await hotel.idle();
  expect(await hotel.shown()).toMatchObject(PAID_BACK);
  expect(hotel.fake.refunds).toEqual([]);
});

test.each(["pending", "succeeded"])(
  "a refund that fails after it was %s is owed again",
  { tags: ["slow"] },
  async (status) => {
    const hotel = await paidHotel();
    const { fake } = hotel;
    fake.refundStatus = status;
    const row = await refund(hotel);
    await hotel.idle();
    const created = fake.events.at(-1);
    const failed = fake.settleRefund("failed");
    fake.failNext(500, { on: "GET /v1/refunds", times: Number.POSITIVE_INFINITY });
    expect(await hotel.deliver(failed)).toBe(503);
    fake.recover();
    for (const event of [failed, failed, created]) expect(await hotel.deliver(event)).toBe(200);
    expect(await hotel.told("staff must pay it back")).toHaveLength(1);
    expect(await row()).toMatchObject({
      posting: "failed",
      posting_failure: expect.stringContaining("expired"),
    });
    expect(await hotel.shown()).toMatchObject(PENDING);
    expect(fake.refunds).toHaveLength(1);
  },
);

test.each(["after", "before"])(
  "a dispute that comes %s the payment's own event raises one alert",
  async (when) => {
    const hotel = await payingHotel();
    await hotel.start();
    const events = [hotel.fake.pay(), hotel.fake.dispute()];
    if (when === "before") events.reverse();
    for (const event of events) expect(await hotel.deliver(event)).toBe(200);
    expect(await hotel.told("disputes a payment")).toHaveLength(1);
    await hotel.deliver(hotel.fake.dispute());
    expect(await hotel.told("disputes a payment")).toHaveLength(1);
  },
);

test.each([
  ["is disconnected", ({ group }) => group.api("DELETE", "/payments/beach")],
  ["is replaced by another", (hotel) => hotel.connect("beach")],
])("a pending refund goes to staff when the account %s", { tags: ["slow"] }, async (_, lose) => {
  const hotel = await paidHotel();
  hotel.fake.refundStatus = "pending";
  const row = await refund(hotel);
  await hotel.idle();
  await lose(hotel);
  advanceClock(2 * MINUTE_MS);
  const returned = { posting: "failed", posting_failure: expect.stringContaining("Look in Stripe") };
  await hotel.until(async () => expect(await row()).toMatchObject(returned));
});
