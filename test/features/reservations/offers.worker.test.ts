import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { offerIdOf, quoteOf } from "../../../src/features/reservations/rules/offer-id.ts";
import { HOLD_MS } from "../../../src/features/reservations/rules/reservations.ts";
import { Inventory } from "../../../src/features/reservations/store/inventory.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { advanceClock, setClock } from "../../support/worker/clock.ts";
import { FLIGHT, journey, night, STAY, stockedGroup } from "../../support/worker/stock.ts";

async function shop() {
  const group = await stockedGroup();
  const desk = await group.as("front_desk");
  const booking = (offer_id) => ({
    offer_id,
    traveler_name: "Ada Okafor",
    idempotency_key: crypto.randomUUID(),
  });
  return {
    group,
    desk,
    room: async (dates = STAY) => (await desk.call("search_hotels", dates)).offers[0],
    flight: async () => (await desk.call("search_flights", FLIGHT)).offers[0],
    book: (offer, more) => desk.call("create_booking", { ...booking(offer.offer_id), ...more }),
    refusal: (offerId, caller = desk) => caller.refusal("create_booking", booking(offerId)),
  };
}

test("a room is taken on the nights of its stay only, until the hold lapses", async () => {
  const { room, book, refusal } = await shop();
  const offer = await room();
  await book(await room({ check_in: "2040-06-01", check_out: "2040-06-02" }));
  await book(await room({ check_in: "2040-06-02", check_out: "2040-06-04" }));
  expect((await room()).rooms_left).toBe(1);
  await book(offer);
  expect(await room()).toBeUndefined();
  expect((await room({ check_in: "2040-06-03", check_out: "2040-06-04" })).rooms_left).toBe(1);
  expect(await refusal(offer.offer_id)).toMatch(/^conflict: .*sold out/);
  advanceClock(HOLD_MS);
  expect(await room()).toEqual(offer);
});

test("every traveler takes a seat, named or not, until the hold lapses", async () => {
  const { desk, flight, book, refusal } = await shop();
  const offer = await flight();
  const { booking_id } = await book(offer, { seat: "1b" });
  await desk.call("add_traveler", { booking_id, traveler_name: "Ben Okafor" });
  expect(await flight()).toMatchObject({ seats_left: 1, free_seats: ["1A", "1C"] });
  await book(offer);
  expect(await flight()).toBeUndefined();
  expect(await refusal(offer.offer_id)).toMatch(/^conflict: .*sold out/);
  advanceClock(HOLD_MS);
  expect(await flight()).toEqual(offer);
});

test("a garbled offer, another group's and another hotel's get the same answer", async () => {
  const { group, room, refusal } = await shop();
  const { offer_id } = await room();
  const unknown = await refusal("OFFER-1");
  expect(unknown).toMatch(/^not_found:/);
  expect(await refusal(offer_id.slice(1))).toBe(unknown);
  expect(await refusal((await (await shop()).room()).offer_id)).toBe(unknown);
  expect(await refusal(offer_id, await group.as("front_desk", { properties: ["lodge"] }))).toBe(unknown);
});

test("nothing in an id is trusted, even under a right checksum", async () => {
  const { group, room, refusal } = await shop();
  const quote = quoteOf((await room()).offer_id, group.id);
  const altered = (change) => refusal(offerIdOf({ ...quote, ...change }, group.id));
  expect(await altered({ priceMinor: 1 })).toMatch(/^conflict: .*220\.35 USD/);
  expect(await altered({ adults: 3 })).toMatch(/^conflict: .*no longer for sale/);
  expect(await altered({ checkOut: quote.checkIn, priceMinor: 0 })).toMatch(/^not_found:/);
});

test("an offer ends when its price changes or its time passes", async () => {
  const { group, room, flight, refusal } = await shop();
  const [stay, seat] = [await room(), await flight()];
  await group.load("allotments", [night("2040-06-02", { rate: "99" })]);
  await group.load("journeys", [journey("F1", { price: "260" })]);
  expect(await refusal(stay.offer_id)).toMatch(/^conflict: .*199\.10 USD/);
  expect(await refusal(seat.offer_id)).toMatch(/^conflict: .*260\.00 USD/);
  setClock("2040-06-02T12:00:00Z");
  expect(await refusal(stay.offer_id)).toMatch(/^conflict: .*has passed/);
  expect(await refusal(seat.offer_id)).toMatch(/^conflict: .*has departed/);
});

test("each precondition stops holding when its fact changes, and scans no table", async () => {
  const { group, room, flight, book } = await shop();
  const inventory = new Inventory(servicesOf(env).wholeGroup(group.id));
  const hotel = { propertyId: "beach" };
  const [stay] = await inventory.stays([hotel], { checkIn: STAY.check_in, checkOut: STAY.check_out });
  const trip = await inventory.journey(hotel, "F1");
  const checks = {
    room: inventory.roomIsFree(stay),
    rates: inventory.stayIsAsRead(stay),
    seats: inventory.seatsAreFree(trip, 3),
    seat: inventory.seatIsFree(trip, "1A"),
    fare: inventory.journeyIsAsRead(trip),
  };
  const ask = (prefix, { sql, params }) => env.DB.prepare(`${prefix} (${sql}) AS holds`).bind(...params);
  async function holding() {
    const answers = await env.DB.batch(Object.values(checks).map((check) => ask("SELECT", check)));
    return Object.keys(checks).filter((_, index) => answers[index].results[0].holds === 1);
  }

  await book(await room());
  expect(await holding()).toEqual(["room", "rates", "seats", "seat", "fare"]);
  await book(await room());
  await book(await flight(), { seat: "1B" });
  expect(await holding()).toEqual(["rates", "seat", "fare"]);
  await book(await flight(), { seat: "1A" });
  await group.load("allotments", [night("2040-06-02", { rate: "99" })]);
  expect(await holding()).toEqual(["fare"]);
  await group.load("journeys", [journey("F1", { price: "260" })]);
  expect(await holding()).toEqual([]);

  const plans = await env.DB.batch(
    [checks.room, checks.seats].map((check) => ask("EXPLAIN QUERY PLAN SELECT", check)),
  );
  const steps = plans.flatMap(({ results }) => results.map(({ detail }) => detail));
  expect(steps.filter((step) => /^SCAN (?!json_each|CONSTANT)/.test(step))).toEqual([]);
  expect(steps.filter((step) => /^SEARCH (bookings|travelers).*booking_id=\?/.test(step))).toHaveLength(3);
  expect(steps.filter((step) => /^SEARCH reservations.*item=\?/.test(step))).toHaveLength(2);
});
