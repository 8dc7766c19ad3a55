import { describe, expect, test } from "vitest";
import { CHECKOUT_MS } from "../../../src/features/payments/rules.ts";
import { DAY_MS, MINUTE_MS } from "../../../src/kernel/dates.ts";
import { race } from "../../support/worker/assistant.ts";
import { usd } from "../../support/worker/checkout.ts";
import { advanceClock } from "../../support/worker/clock.ts";
import { paidHotel, payingHotel } from "../../support/worker/stripe.ts";

const PAID = { status: "confirmed", payment_method: "link", paid: usd("100.05"), hold_expires_at: null };
const UNPAID = { status: "pending", paid: usd("0.00") };
const CREATE = "POST /v1/checkout/sessions";

const becomesPaid = (hotel) => hotel.until(async () => expect(await hotel.shown()).toMatchObject(PAID));
const confirmationOf = async (hotel) => (await hotel.browser.get((await hotel.shown()).receipt_url)).text;
const changed = ({ data, ...event }, fields) => ({
  ...event,
  data: { object: { ...data.object, ...fields } },
});

/** The whole of the latest session goes back once, and staff hear of it once. */
async function expectReturned(hotel, event) {
  const { payment_intent, amount_total } = event.data.object;
  expect(await race(2, () => hotel.deliver(event))).toEqual([200, 200]);
  expect(await hotel.told("going back to the guest")).toHaveLength(1);
  expect(hotel.fake.refunds).toMatchObject([{ payment_intent, amount: amount_total }]);
  expect(await hotel.rows("requests")).toContainEqual(
    expect.objectContaining({
      kind: "payment_return",
      status: "posted",
      reference: hotel.fake.refunds[0].id,
    }),
  );
}

describe("Stripe's word", () => {
  test("confirms once, however often and in whatever order it comes, and a visit back does not", async () => {
    const hotel = await payingHotel();
    const { fake, browser } = hotel;
    const url = await hotel.start();
    const [session] = fake.sessions;
    expect((await browser.get(url)).text).toMatch(/King.*Pay USD 100.05 by card/);
    expect((await browser.get(session.success_url)).text).toContain("waiting for Stripe");
    expect(await hotel.shown()).toMatchObject(UNPAID);

    const stale = fake.event("checkout.session.expired", { ...session, status: "expired" });
    const paid = fake.pay();
    expect(await race(4, () => hotel.deliver(paid))).toEqual([200, 200, 200, 200]);
    expect(await hotel.deliver(stale)).toBe(200);
    await hotel.idle();
    expect(await hotel.shown()).toMatchObject(PAID);
    expect(await hotel.rows("payments")).toMatchObject([{ reference: session.payment_intent }]);
    expect(fake.refunds).toEqual([]);
    expect((await browser.get(session.success_url)).text).toContain("paid and confirmed");
    expect(await hotel.press(url)).toMatchObject({
      status: 409,
      text: expect.stringContaining("Nothing is due"),
    });
  });

  test("counts for nothing if wrongly signed, old, in the wrong mode, another hotel's or for another amount", async () => {
    const hotel = await payingHotel();
    const { fake } = hotel;
    const lodge = await hotel.connect("lodge");
    await hotel.start();
    const fields = { status: "complete", payment_status: "paid", payment_intent: "pi_1" };
    const event = fake.event("checkout.session.completed", { ...fake.sessions[0], ...fields });
    const cases = [
      [event, { secret: "whsec_other" }, 400],
      [event, { signedAt: event.created - 301 }, 400],
      [{ ...event, livemode: true }, {}, 400],
      [event, { signer: lodge, url: fake.webhookUrl }, 400],
      [event, { url: fake.webhookUrl.replace(hotel.group.id, "no-such-group") }, 400],
      [event, { signer: lodge }, 200],
      [changed(event, { client_reference_id: "the hotel's own shop" }), {}, 200],
      [changed(event, { payment_status: "unpaid" }), {}, 200],
      ...[{ amount_total: 10_004 }, { currency: "eur" }, { livemode: true }, { id: "cs_test_other" }].map(
        (other) => [changed(event, other), {}, 200],
      ),
    ];
    for (const [sent, options, status] of cases) expect(await hotel.deliver(sent, options)).toBe(status);
    expect(await hotel.shown()).toMatchObject(UNPAID);
    expect(await hotel.told("does not fit")).toHaveLength(1);

    await hotel.deliver(fake.pay());
    expect(await hotel.shown()).toMatchObject(PAID);
  });

  test("is fetched if it is never sent, even after Stripe was down", async () => {
    const hotel = await payingHotel();
    await hotel.start();
    hotel.fake.failNext(500, { times: Number.POSITIVE_INFINITY });
    hotel.fake.pay();
    await hotel.poll(MINUTE_MS);
    expect(await hotel.shown()).toMatchObject(UNPAID);
    hotel.fake.recover();
    await hotel.eventually(async () => expect(await hotel.shown()).toMatchObject(PAID));
  });

  test("is not waited for without end when Stripe no longer knows the session", async () => {
    const hotel = await payingHotel();
    await hotel.start();
    hotel.fake.sessions.pop();
    await hotel.poll(CHECKOUT_MS + MINUTE_MS);
    await hotel.until(async () => expect(await hotel.rows("checkouts")).toMatchObject([{ status: "ended" }]));
    expect(await hotel.told("could not be checked")).toHaveLength(1);
  });
});

describe("going on to Stripe", () => {
  test.each([
    ["the reply is lost", "lost"],
    ["Stripe fails", 500],
    ["Stripe hangs", "hang"],
    ["the reply is garbage", "garbage"],
  ])("makes one session when %s", { tags: ["slow"] }, async (_, fault) => {
    const hotel = await payingHotel();
    const { fake } = hotel;
    hotel.failNext(fault, { on: CREATE });
    const url = await hotel.link();
    const page = await hotel.press(url, () => fake.requests.includes(CREATE) && advanceClock(1000));
    expect(fake.requests.filter((line) => line === CREATE)).toHaveLength(2);
    expect(fake.sessions).toMatchObject([{ url: page.location }]);
  });

  test("says so when Stripe refuses, tells staff, and can be tried again", async () => {
    const hotel = await payingHotel();
    hotel.fake.failNext(400, { on: CREATE });
    const page = await hotel.press(await hotel.link());
    expect(page).toMatchObject({ status: 503, text: expect.stringContaining("nothing was charged") });
    expect(await hotel.told("could not be sent to Stripe")).toHaveLength(1);
    await hotel.start();
  });

  test("extends the hold once, and the session ends with the hold", async () => {
    const hotel = await payingHotel();
    const { fake } = hotel;
    advanceClock(20 * MINUTE_MS);
    const extended = { hold_expires_at: new Date(Date.now() + CHECKOUT_MS).toISOString() };
    const url = await hotel.start();
    await hotel.start();
    expect(fake.sessions).toHaveLength(1);
    advanceClock(CHECKOUT_MS - MINUTE_MS);
    await hotel.start();
    expect(await hotel.shown()).toMatchObject(extended);

    advanceClock(2 * MINUTE_MS);
    await hotel.until(() =>
      expect(fake.sessions).toMatchObject([{ status: "expired" }, { status: "expired" }]),
    );
    expect(await hotel.press(url)).toMatchObject({ status: 409, text: expect.stringContaining("has ended") });
  });

  test("takes a link that is neither altered nor old", async () => {
    const hotel = await payingHotel();
    const url = await hotel.link();
    const expectDead = async (address) => {
      for (const page of [await hotel.browser.get(address), await hotel.browser.post(address)]) {
        expect(page.status).toBe(404);
        expect(page.text).not.toContain(hotel.booking_id);
      }
    };
    const start = url.lastIndexOf("/") + 1;
    for (const at of [start + 3, url.length - 5])
      await expectDead(url.slice(0, at) + (url[at] === "A" ? "B" : "A") + url.slice(at + 1));
    advanceClock(DAY_MS + MINUTE_MS);
    await expectDead(url);
    expect(hotel.fake.sessions).toEqual([]);
  });

  test("ends with a changed price, and a new link asks for the new one", { tags: ["slow"] }, async () => {
    const hotel = await payingHotel();
    const url = await hotel.start();
    await hotel.change("override_price", { total: 80 });
    await hotel.until(() => expect(hotel.fake.sessions).toMatchObject([{ status: "expired" }]));
    expect(await hotel.press(url)).toMatchObject({
      status: 409,
      text: expect.stringContaining("has changed"),
    });
    await hotel.start();
    await hotel.deliver(hotel.fake.pay());
    expect(await hotel.shown()).toMatchObject({ ...PAID, paid: usd("80.00") });
  });
});

describe("money that comes at the wrong time", () => {
  /** Stripe has the money, and can tell us only by the event that this gives. */
  async function paidUnheard() {
    const hotel = await payingHotel();
    await hotel.start();
    for (const on of ["GET /v1/checkout", CREATE])
      hotel.fake.failNext(500, { on, times: Number.POSITIVE_INFINITY });
    return { hotel, event: hotel.fake.pay() };
  }
  /** Lets what is waiting to be retried go through. */
  function recover({ fake }) {
    fake.recover();
    advanceClock(MINUTE_MS);
  }

  test("as the hold lapses, it takes the room again if that is free", async () => {
    const { hotel, event } = await paidUnheard();
    advanceClock(CHECKOUT_MS);
    expect((await hotel.shown()).status).toBe("lapsed");
    await hotel.deliver(event);
    await becomesPaid(hotel);
    await expect(hotel.book("Ben Ito", "ben@example.com")).rejects.toThrow();
    expect(hotel.fake.refunds).toEqual([]);
  });

  test("after the room has gone to someone else, it goes back", async () => {
    const { hotel, event } = await paidUnheard();
    advanceClock(CHECKOUT_MS + MINUTE_MS);
    const booking_id = await hotel.book("Ben Ito", "ben@example.com");
    await expectReturned(hotel, event);
    expect(await hotel.shown()).toMatchObject({ status: "lapsed", paid: usd("0.00") });
    expect((await hotel.desk.call("get_booking", { booking_id })).status).toBe("pending");
    expect((await hotel.browser.get(event.data.object.success_url)).text).toContain(
      "going back to your card",
    );
  });

  test.each([
    ["for a cancelled booking", "cancel_booking", {}, { status: "cancelled", paid: usd("0.00") }],
    ["at an old price", "override_price", { total: 80 }, UNPAID],
  ])("%s, it goes back", { tags: ["slow"] }, async (_, tool, args, shown) => {
    const { hotel, event } = await paidUnheard();
    await hotel.change(tool, args);
    recover(hotel);
    await hotel.deliver(event);
    recover(hotel);
    await expectReturned(hotel, event);
    expect(await hotel.shown()).toMatchObject(shown);
  });

  test("if Stripe cannot send it back, both pages send the guest to the hotel", async () => {
    const { hotel, event } = await paidUnheard();
    advanceClock(CHECKOUT_MS + MINUTE_MS);
    await hotel.book("Ben Ito", "ben@example.com");
    hotel.fake.failNext(400, { on: "POST /v1/refunds" });
    await hotel.deliver(event);
    await hotel.idle();
    const { text } = await hotel.browser.get(event.data.object.success_url);
    for (const page of [text, await confirmationOf(hotel)]) {
      expect(page).toMatch(/USD 100.05 could not be paid back.*contact the hotel/);
      expect(page).not.toMatch(/going back|on its way/);
    }
  });

  test("a second time, it goes back and the first stays", { tags: ["slow"] }, async () => {
    const hotel = await payingHotel();
    const { fake } = hotel;
    await hotel.start();
    advanceClock(CHECKOUT_MS - MINUTE_MS);
    await hotel.start();
    const [first, second] = fake.sessions.map((session) => fake.pay(session));
    await hotel.deliver(first);
    await expectReturned(hotel, second);
    expect(await hotel.shown()).toMatchObject({ ...PAID, refunded: usd("0.00") });
    expect(await confirmationOf(hotel)).toMatch(
      /Paid on 1 Mar 2040 USD 100.05 Paid on 1 Mar 2040, and not kept USD 100.05 Returned USD 100.05/,
    );
  });
});

describe("what the guest is told", () => {
  test("an amount that no card can take is never offered or advised by link", async () => {
    const { group, guest, booking_id, shown } = await payingHotel({ currency: "KWD", rate: "90.246" });
    await group.api("PATCH", "/properties/beach", { pay_on_arrival: false });
    const night = { property: "beach", date: "2040-04-01", rooms: 1, capacity: 2 };
    await group.load("allotments", [
      { ...night, room_type: "Even", rate: "90.240" },
      { ...night, room_type: "Odd", rate: "90.246" },
    ]);
    const { offers } = await guest.call("search_hotels", { check_in: night.date, check_out: "2040-04-02" });
    expect(offers.map((offer) => offer.payment_methods)).toEqual([["link", "recorded"], ["recorded"]]);
    const refusal = await guest.refusal("pay_booking", { booking_id, method: "on_arrival" });
    for (const advice of [offers[1].how_to_pay, (await shown()).next_step, refusal]) {
      expect(advice).toContain("staff");
      expect(advice).not.toContain("link");
    }
  });

  test("the pay page says who it is for, until when, and that it is a test, and Stripe leads back to it", async () => {
    const hotel = await payingHotel();
    await hotel.start();
    const { text } = await hotel.browser.get(hotel.fake.sessions[0].cancel_url);
    expect(text).toMatch(/test mode.*For Ada Okafor Party 1 adult .*Pay USD 100.05 by card/);
    expect(text).toContain("held until 12:35 on 1 Mar 2040, hotel time");
  });

  test("the pay page of a cancelled booking says so, and offers no terms", async () => {
    const hotel = await payingHotel();
    const url = await hotel.link();
    await hotel.change("cancel_booking", {});
    const { text } = await hotel.browser.get(url);
    expect(text).toContain("Your booking is cancelled");
    expect(text).not.toMatch(/Pay for your booking|cancellation policy|held until/);
  });

  test("after a payment of another amount, the pay page stops waiting", async () => {
    const hotel = await payingHotel();
    await hotel.start();
    const [session] = hotel.fake.sessions;
    session.amount_total += 1;
    await hotel.deliver(hotel.fake.pay());
    const page = await hotel.browser.get(session.success_url);
    expect(page.text).toMatch(/does not match.*contact the hotel/);
    expect(page.text).not.toMatch(/waiting for Stripe|by card/);
    expect(page.headers.get("Refresh")).toBeNull();
  });

  test("a refund that Stripe failed is not on its way", async () => {
    const hotel = await paidHotel();
    const { guest, booking_id } = hotel;
    hotel.fake.failNext(400, { on: "POST /v1/refunds" });
    await hotel.approve(await guest.call("request_refund", { booking_id, amount: 40, reason: "No pool." }));
    await hotel.idle();
    const text = await confirmationOf(hotel);
    expect(text).toMatch(/USD 40.00 could not be paid back.*contact the hotel/);
    expect(text).not.toContain("on its way");
  });

  test("a total that the PMS raised leaves only the rest to pay", async () => {
    const hotel = await paidHotel();
    const { group, guest, booking_id } = hotel;
    const stay = { booking_id, check_in: "2040-03-14", check_out: "2040-03-15", total: "120.00" };
    for (const status of ["confirmed", "in_house"]) {
      await group.addBookings([{ ...stay, status }]);
      expect(await confirmationOf(hotel)).toContain("Still to pay USD 19.95");
      if (status !== "confirmed") continue;
      const { next_step } = await guest.call("pay_booking", { booking_id, method: "link" });
      expect(next_step).toMatch(/100.05.* is paid, and .*19.95.* is still to pay/);
    }
  });
});
