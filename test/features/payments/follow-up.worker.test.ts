import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { CHECKOUT_MS } from "../../../src/features/payments/rules.ts";
import { PmsPostings } from "../../../src/features/pms/store/postings.ts";
import { MINUTE_MS } from "../../../src/kernel/dates.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { paidHotel, payingHotel } from "../../support/worker/stripe.ts";

const checksOf = async (asker) => (await asker.call("list_requests", { kind: "payment_check" })).requests;

const pageOf = async (hotel, path) => (await (await hotel.manager()).browser.get(path)).text;
const briefingOf = async (asker) => JSON.stringify(await asker.call("get_briefing", { property: "beach" }));

async function askRefund({ guest, booking_id }, amount) {
  return guest.call("request_refund", { booking_id, amount, reason: "The pool was shut." });
}

test.each([
  [
    "is disputed",
    /disputes/,
    (hotel) => hotel.deliver(hotel.fake.pay()).then(() => hotel.deliver(hotel.fake.dispute())),
  ],
  [
    "does not fit",
    /does not fit/,
    (hotel) => {
      hotel.fake.sessions[0].amount_total += 1;
      return hotel.deliver(hotel.fake.pay());
    },
  ],
  [
    "cannot be checked",
    /could not be checked/,
    (hotel) => {
      hotel.fake.sessions.pop();
      return hotel.poll(CHECKOUT_MS + MINUTE_MS);
    },
  ],
  [
    "comes for a cancelled booking",
    /could not take/,
    async (hotel) => {
      const event = hotel.fake.pay();
      await env.DB.prepare("UPDATE bookings SET status = 'cancelled' WHERE hotel_group_id = ?")
        .bind(hotel.group.id)
        .run();
      await hotel.deliver(event);
    },
  ],
  [
    "cannot be started",
    /could not be sent to Stripe/,
    async (hotel) => {
      await hotel.change("override_price", { total: 80 });
      await hotel.idle();
      hotel.fake.failNext(400, { on: "POST /v1/checkout/sessions", times: 2 });
      for (const _press of [1, 2]) await hotel.press(await hotel.link());
    },
  ],
])(
  "a payment that %s waits for staff, even in a group with no webhook",
  { tags: ["slow"] },
  async (_, words, cause) => {
    const hotel = await payingHotel();
    await hotel.group.api("DELETE", "/webhook");
    await hotel.start();
    await cause(hotel);
    await hotel.until(async () =>
      expect(await hotel.rows("requests")).toContainEqual(expect.objectContaining({ kind: "payment_check" })),
    );
    const checks = await checksOf(hotel.desk);
    expect(checks).toMatchObject([{ booking_id: hotel.booking_id, status: "approved" }]);
    expect(JSON.stringify(checks)).toMatch(words);
    expect(await checksOf(hotel.guest)).toEqual([]);
    expect(await briefingOf(hotel.desk)).toMatch(words);
    for (const path of ["today?property=beach", "requests/to-post", `bookings/beach/${hotel.booking_id}`])
      expect(await pageOf(hotel, path)).toMatch(words);

    const { request_id } = checks[0];
    expect((await (await hotel.manager()).browser.get(`requests/${request_id}`)).text).toContain(
      "Mark checked",
    );
    await hotel.desk.call("update_request", {
      request_id,
      action: "mark_posted",
      reference: "Settled there",
    });
    expect(await checksOf(hotel.desk)).toMatchObject([{ status: "posted" }]);
  },
);

test("staff are not sent to pay back by hand what the guest's bank has already taken back", async () => {
  const hotel = await paidHotel();
  await hotel.deliver(hotel.fake.dispute());
  await hotel.approve(await askRefund(hotel, 40));
  expect(await hotel.told("staff must pay it back")).toEqual([]);
  expect(await hotel.rows("requests")).toContainEqual(
    expect.objectContaining({ kind: "refund", posting_failure: expect.stringContaining("bank disputes") }),
  );
});

test("a refund's card says which way the money goes, when it came in two ways", {
  tags: ["slow"],
}, async () => {
  const hotel = await paidHotel();
  const { desk, booking_id } = hotel;
  const { browser } = await hotel.manager();
  const cardOf = async ({ request_id }) => (await browser.get(`requests/${request_id}`)).text;
  const asked = await askRefund(hotel, 40);
  expect(await cardOf(asked)).toMatch(/It goes back to the guest.+s card through Stripe, at once/);

  await hotel.change("override_price", { total: 120 });
  await desk.call("pay_booking", { booking_id, method: "recorded", reference: "T-1" });
  expect(await cardOf(asked)).toMatch(/If one payment by link has this much left.* through Stripe/);
  await hotel.approve(asked);
  await hotel.idle();
  expect(hotel.fake.refunds).toMatchObject([{ amount: 4000 }]);
});

test("a refund that is with Stripe is no part of the PMS connection's backlog", async () => {
  const hotel = await paidHotel();
  hotel.fake.refundStatus = "pending";
  await hotel.approve(await askRefund(hotel, 40));
  await hotel.idle();
  const scope = servicesOf(env).wholeGroup(hotel.group.id);
  expect(await new PmsPostings(scope).backlogAt("beach")).toEqual({ queued: 0, failed: 0 });
});

test("a refund's card warns of a dispute, before and after Stripe refuses it", {
  tags: ["slow"],
}, async () => {
  const hotel = await paidHotel();
  const asked = await askRefund(hotel, 40);
  await hotel.deliver(hotel.fake.dispute());
  const waiting = await pageOf(hotel, `requests/${asked.request_id}`);
  expect(waiting).toContain("could pay the guest twice");
  expect(waiting).not.toContain("through Stripe, at once");

  await hotel.approve(asked);
  await hotel.idle();
  const refused = await pageOf(hotel, `requests/${asked.request_id}`);
  expect(refused).toContain("Do not pay it back while the dispute is open");
  expect(refused).not.toMatch(/the way it was paid|another way|reverse it/);
  const closing = { request_id: asked.request_id, action: "mark_posted", reference: "dp_1" };
  expect(await hotel.desk.refusal("update_request", closing)).toMatch(/^denied.*manager/);
  await (await hotel.manager()).call("update_request", closing);
  expect(await hotel.shown()).toMatchObject({ refunded: { amount: "40.00" } });
});

test("a refund that Stripe failed is to be paid another way, until the guest's bank disputes the payment", {
  tags: ["slow"],
}, async () => {
  const hotel = await paidHotel();
  hotel.fake.refundStatus = "pending";
  const asked = await askRefund(hotel, 40);
  await hotel.approve(asked);
  await hotel.idle();
  await hotel.deliver(hotel.fake.settleRefund("failed"));
  const card = await pageOf(hotel, `requests/${asked.request_id}`);
  expect(card).toMatch(/card has expired or was cancelled.*pay it another way/);
  expect(card).not.toMatch(/the way it was paid|expired_or/);
  expect(await pageOf(hotel, "requests/to-post")).toContain("Not paid back: pay it another way");
  expect(await briefingOf(hotel.desk)).toContain("pay it another way");
  expect((await hotel.guest.call("list_requests")).requests).toMatchObject([
    { next_step: expect.stringMatching(/card.*another way/) },
  ]);

  await hotel.deliver(hotel.fake.dispute());
  expect(await pageOf(hotel, `requests/${asked.request_id}`)).not.toContain("another way");
});

test("money that was returned shows as a charge and its return, to the guest and to staff", async () => {
  const hotel = await payingHotel();
  await hotel.start();
  const event = hotel.fake.pay();
  await env.DB.prepare("UPDATE bookings SET status = 'cancelled' WHERE hotel_group_id = ?")
    .bind(hotel.group.id)
    .run();
  await hotel.deliver(event);
  await hotel.idle();
  const { requests } = await hotel.guest.call("list_requests");
  expect(requests).toMatchObject([{ kind: "payment_return", status: "posted" }]);
  expect(JSON.stringify(requests)).toMatch(/card was charged USD.100.05.*goes back.*had been cancelled/);
  const page = await pageOf(hotel, `bookings/beach/${hotel.booking_id}`);
  expect(page).toMatch(/Charged and not kept .*Paid back.*USD.100.05/);
  expect(page).not.toContain("No payments");
});
