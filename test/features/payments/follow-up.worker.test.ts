import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { CHECKOUT_MS } from "../../../src/features/payments/rules.ts";
import { PmsPostings } from "../../../src/features/pms/store/postings.ts";
import { MINUTE_MS } from "../../../src/kernel/dates.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { paidHotel, payingHotel } from "../../support/worker/stripe.ts";

const checksOf = async (asker) => (await asker.call("list_requests", { kind: "payment_check" })).requests;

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
])("a payment that %s waits for staff, even in a group with no webhook", async (_, words, cause) => {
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

  const { request_id } = checks[0];
  expect((await (await hotel.manager()).browser.get(`requests/${request_id}`)).text).toContain(
    "Mark checked",
  );
  await hotel.desk.call("update_request", { request_id, action: "mark_posted", reference: "Settled there" });
  expect(await checksOf(hotel.desk)).toMatchObject([{ status: "posted" }]);
});

test("staff are not sent to pay back by hand what the guest's bank has already taken back", async () => {
  const hotel = await paidHotel();
  await hotel.deliver(hotel.fake.dispute());
  await hotel.approve(await askRefund(hotel, 40));
  expect(await hotel.told("staff must pay it back")).toEqual([]);
  expect(await hotel.rows("requests")).toContainEqual(
    expect.objectContaining({ kind: "refund", posting_failure: expect.stringContaining("bank disputes") }),
  );
});

test("a refund's card says which way the money goes, when it came in two ways", async () => {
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
