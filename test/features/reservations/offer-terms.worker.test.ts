import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { HOLD_MS } from "../../../src/features/reservations/rules/reservations.ts";
import { Inventory } from "../../../src/features/reservations/store/inventory.ts";
import { sha256 } from "../../../src/kernel/hashing.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { connect } from "../../support/worker/assistant.ts";
import { advanceClock, setClock } from "../../support/worker/clock.ts";
import { newBrowser } from "../../support/worker/console.ts";
import { scansIn, statementLog } from "../../support/worker/query-plans.ts";
import { FLIGHT, journey, night, STAY, stockedGroup } from "../../support/worker/stock.ts";

const CONTACT = { phone: "+1 202 555 0100", booking_url: "https://example.com/beach" };
const BEACH = { id: "beach", name: "Beach", time_zone: "America/New_York", currency: "USD", ...CONTACT };
const BLANK = { refundable: "", free_cancellation_days: "" };
const days = (free_cancellation_days) => ({ free_cancellation_days });

async function shop(hotel = {}) {
  const group = await stockedGroup({ hotels: [{ ...BEACH, ...hotel }] });
  const desk = await group.as("front_desk");
  const keyed = (args) => ({ traveler_name: "Ada Okafor", idempotency_key: crypto.randomUUID(), ...args });
  const inventory = new Inventory(servicesOf(env).wholeGroup(group.id));
  return {
    group,
    desk,
    keyed,
    room: async (more) => (await desk.call("search_hotels", { ...STAY, ...more })).offers[0],
    book: ({ offer_id }) => desk.call("create_booking", keyed({ offer_id })),
    refusal: ({ offer_id }) => desk.refusal("create_booking", keyed({ offer_id })),
    allot: (first, second = first) =>
      group.load("allotments", [
        night("2040-06-01", { ...BLANK, ...first }),
        night("2040-06-02", { ...BLANK, ...second }),
      ]),
    /** Reads the stay now, and gives a function that asks whether the precondition still holds. */
    async precondition(name) {
      const [stay] = await inventory.stays([{ propertyId: "beach" }], {
        checkIn: STAY.check_in,
        checkOut: STAY.check_out,
      });
      const { sql, params } = inventory[name](stay);
      return async () =>
        (await env.DB.prepare(`SELECT (${sql}) AS holds`)
          .bind(...params)
          .first("holds")) === 1;
    },
  };
}

test("a stay takes the strictest terms of its nights", async () => {
  const { allot, room } = await shop();
  for (const [first, second, refundable, free_cancellation_until] of [
    [days(2), days(7), true, "2040-05-25"],
    [days(0), days(0), true, "2040-06-01"],
    [days(2), { refundable: "Non-refundable" }, false, null],
    [days(2), {}, null, null],
    [days(2), { refundable: "yes" }, true, null],
  ]) {
    await allot(first, second);
    expect(await room()).toMatchObject({ refundable, free_cancellation_until });
  }
});

test("an offer past its last free day is not refundable", async () => {
  const { allot, room } = await shop();
  await allot(days(3));
  setClock("2040-05-30T03:59:00Z");
  expect((await room()).refundable).toBe(true);
  advanceClock(60_000);
  expect(await room()).toMatchObject({
    refundable: false,
    cancellation_terms: expect.stringContaining("not refundable"),
  });
});

test("a booking keeps its terms, and stricter ones end an offer", async () => {
  const { desk, allot, room, book, refusal, precondition } = await shop();
  await allot(days(3));
  const offer = await room();
  const isAsRead = await precondition("stayIsAsRead");
  expect(await isAsRead()).toBe(true);
  expect(offer.cancellation_terms).toContain("free until the end of 2040-05-29");
  await allot(days(1));
  const { booking_id, cancellation_terms } = await book(offer);
  expect(cancellation_terms).toContain("2040-05-31");
  await allot({ refundable: "no" });
  expect(await isAsRead()).toBe(false);
  expect(await refusal(offer)).toMatch(/^conflict: .*stricter/);
  expect(await desk.call("get_booking", { booking_id })).toMatchObject({ cancellation_terms });
});

test("an id without children or terms still books", async () => {
  const { group, allot, book } = await shop();
  await allot({ refundable: "no" });
  const body = Buffer.from('["stay","beach","King","2040-06-01","2040-06-03",2,20020]').toString("base64url");
  expect(await book({ offer_id: body + sha256(`${group.id} ${body}`).slice(0, 8) })).toMatchObject({
    status: "pending",
    cancellation_terms: "It is not refundable.",
  });
});

test("terms that contradict each other, or what is stored, are not imported", async () => {
  const { group, allot, room } = await shop();
  await allot(days(3));
  for (const row of [
    night("2040-07-01", { refundable: "no", ...days(3) }),
    night("2040-06-01", { refundable: "no" }),
  ]) {
    const report = await group.load("allotments", [row]).then(JSON.stringify, String);
    expect(report).toContain("not refundable has no free_cancellation_days");
  }
  expect(await room()).toMatchObject({ refundable: true, free_cancellation_until: "2040-05-29" });
});

test("children count against capacity, and naming one adds no adult", async () => {
  const { group, desk, keyed, room, book } = await shop();
  expect(await room({ adults: 2, children: 1 })).toBeUndefined();
  const { booking_id } = await book(await room({ adults: 1, children: 1 }));
  await desk.call("add_traveler", keyed({ booking_id, traveler_name: "Ben Okafor" }));
  const stored = env.DB.prepare("SELECT adults, children FROM bookings WHERE hotel_group_id = ?").bind(
    group.id,
  );
  expect(await stored.first()).toEqual({ adults: 1, children: 1 });
  const { receipt_url } = await desk.call("pay_booking", {
    booking_id,
    method: "recorded",
    reference: "T-1",
  });
  expect((await newBrowser().get(receipt_url)).text).toContain("Party 1 adult, 1 child");
});

test("a hotel that its bookings fill on one night offers and sells nothing", async () => {
  const { group, desk, room, book, refusal, precondition } = await shop({ rooms: 3 });
  const stay = (booking_id, check_in, check_out, status = "confirmed") => ({
    booking_id,
    check_in,
    check_out,
    status,
  });
  await group.addBookings([
    stay("LONG", "2040-05-01", "2040-09-01"),
    stay("SECOND-NIGHT", "2040-06-02", "2040-06-03"),
    stay("LEAVES", "2040-05-30", "2040-06-01"),
    stay("COMES", "2040-06-03", "2040-06-05"),
    stay("OFF", "2040-06-01", "2040-06-03", "cancelled"),
    stay("ABSENT", "2040-06-01", "2040-06-03", "no_show"),
  ]);
  await group.load("journeys", [journey("F1", { arrival_date: "2040-06-03" })]);
  await book((await desk.call("search_flights", FLIGHT)).offers[0]);
  const log = statementLog();
  const stop = log.watch();
  const offer = await room();
  const isFree = await precondition("roomIsFree");
  expect([offer.rooms_left, await isFree()]).toEqual([1, true]);
  await book(offer);
  stop();
  expect(await scansIn(log.seen)).toEqual([]);
  expect([await room(), await isFree()]).toEqual([undefined, false]);
  expect(await refusal(offer)).toMatch(/^conflict: .*sold out/);
  expect((await room({ check_out: "2040-06-02" })).rooms_left).toBe(1);
  advanceClock(HOLD_MS);
  expect(await room()).toEqual(offer);
});

test("an offer says how it is paid, its hold agrees, and a visitor is sent to the hotel", async () => {
  const { group, desk, room, book } = await shop({ pay_on_arrival: true });
  const offer = await room();
  const [flight] = (await desk.call("search_flights", FLIGHT)).offers;
  expect(offer).toMatchObject({ payment_methods: ["on_arrival", "recorded"], ...CONTACT });
  expect(flight).toMatchObject({ payment_methods: ["recorded"], ...CONTACT });
  for (const each of [offer, flight]) expect((await book(each)).next_step).toContain(each.how_to_pay);
  expect((await desk.call("search_hotels", STAY)).next_step).toBeNull();
  await group.api("PATCH", "", { public_endpoint: true });
  const visitor = await connect({ path: `/public/${group.id}/mcp` });
  expect(await visitor.call("search_hotels", STAY)).toMatchObject({
    offers: [CONTACT],
    next_step: expect.stringContaining("booking_url"),
  });
});
