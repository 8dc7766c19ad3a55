import { env } from "cloudflare:workers";
import { drizzle } from "drizzle-orm/d1";
import { describe, expect, test } from "vitest";
import { wholeGroup } from "../../../src/engine/store/scope.ts";
import { Inventory } from "../../../src/features/reservations/store/inventory.ts";
import { connect } from "../../support/worker/assistant.ts";
import { setClock } from "../../support/worker/clock.ts";
import { FLIGHT, journey, night, STAY, stockedGroup } from "../../support/worker/stock.ts";

const group = await stockedGroup({
  hotels: [
    { id: "beach", name: "Beach Hotel", time_zone: "America/New_York", currency: "USD", city: "Miami" },
    { id: "lodge", name: "Lodge", time_zone: "Europe/Lisbon", currency: "EUR", city: "Évora" },
  ],
});
const bothNights = (row) => [night("2040-06-01", row), night("2040-06-02", row)];
await group.load("allotments", [
  ...bothNights({ room_type: "Twin", rate: "90" }),
  ...bothNights({ room_type: "Loft", property: "lodge", rate: "50" }),
  night("2040-06-01", { room_type: "Family", rate: "200", rooms: 5, capacity: 4 }),
  night("2040-06-02", { room_type: "Family", rate: "200", rooms: 1, capacity: 3 }),
  night("2040-06-01", { room_type: "Gap" }),
  night("2040-06-01", { room_type: "Closed" }),
  night("2040-06-02", { room_type: "Closed", rooms: 0 }),
]);
await group.load("journeys", [
  journey("F2", { departs: "22:00", arrives: "08:30", arrival_date: "2040-06-02" }),
  journey("F3", { departs: "07:00", property: "lodge" }),
  journey("Full", { seats: 0, seat_names: "" }),
  journey("Back", { origin: "São Paulo", destination: "New York" }),
  journey("T1", { mode: "train", origin: "Aix-en-Provence", destination: "Saint-Étienne" }),
]);
await group.load("weather", [
  { place: "Sao Paulo", date: "2040-06-01", summary: "Sunny", high_c: 24, as_of: "2040-05-30T06:00:00Z" },
]);
const guest = await group.as("guest");

describe("search_hotels", () => {
  const search = (args, caller = guest) => caller.call("search_hotels", { ...STAY, ...args });
  const roomTypes = ({ offers }) => offers.map((offer) => offer.room_type).join(" ");

  test.each([
    [{}, "Twin King Family Loft"],
    [{ city: "EVORA" }, "Loft"],
    [{ property: "beach" }, "Twin King Family"],
    [{ adults: 3 }, "Family"],
    [{ adults: 4 }, ""],
    [{ adults: 4, check_out: "2040-06-02" }, "Family"],
    [{ check_out: "2040-06-04" }, "King"],
    [{ check_out: "2040-07-01" }, ""],
  ])("%j offers %s", async (args, expected) => {
    expect(roomTypes(await search(args))).toBe(expected);
  });

  test("the total adds each night's rate, and the scarcest night gives the rooms left", async () => {
    const first = await search({ limit: 2 });
    expect(first).toMatchObject({ nights: 2, hint: null, total_count: 4, as_of: expect.any(String) });
    expect(first.offers[1]).toMatchObject({ rooms_left: 2, total: { amount: "220.35", currency: "USD" } });
    expect(await search({ cursor: first.next_cursor })).toMatchObject({
      offers: [{ rooms_left: 1, capacity: 3 }, { total: { amount: "100.00", currency: "EUR" } }],
      next_cursor: null,
    });
  });

  test("an unknown city is answered with those there are", async () => {
    expect(await search({ city: "Oslo" })).toMatchObject({
      offers: [],
      hint: expect.stringContaining("Miami, Évora"),
    });
  });

  test.each([
    [{ check_out: STAY.check_in }, /^invalid: check_out must be after/],
    [{ check_out: "2040-07-02" }, /^invalid: .*at most 30 nights/],
    [{ check_in: "2020-01-01", check_out: "2020-01-02" }, /^invalid: 2020-01-01 has passed/],
    [{ property: "nowhere" }, /^not_found:/],
  ])("%j is refused", async (args, refusal) => {
    expect(await guest.refusal("search_hotels", { ...STAY, ...args })).toMatch(refusal);
  });

  test("each hotel's own calendar says what is past", async () => {
    setClock("2040-06-02T01:00:00Z");
    expect(roomTypes(await search({}, await group.as("guest")))).toBe("Twin King Family");
  });

  test("a key sees its own hotels only, and a public visitor all of them", async () => {
    const desk = await group.as("front_desk", { properties: ["lodge"] });
    expect(roomTypes(await search({}, desk))).toBe("Loft");
    expect((await desk.call("search_flights", FLIGHT)).offers).toMatchObject([{ number: "F3" }]);
    await group.api("PATCH", "", { public_endpoint: true });
    const visitor = await connect({ path: `/public/${group.id}/mcp` });
    expect((await search({}, visitor)).offers).toEqual((await search({})).offers);
  });
});

describe("journeys", () => {
  const flightsAt = async (instant) => {
    setClock(instant);
    const caller = await group.as("front_desk", { properties: ["beach"] });
    return (await caller.call("search_flights", FLIGHT)).offers;
  };

  test("flights come in order of departure, with the weather on the day they arrive", async () => {
    const search = { ...FLIGHT, origin: "new york", destination: "SAO PAULO" };
    const first = await guest.call("search_flights", { ...search, limit: 1 });
    expect(first).toMatchObject({ offers: [{ number: "F3" }], total_count: 3, as_of: expect.any(String) });
    expect(
      (await guest.call("search_flights", { ...search, cursor: first.next_cursor })).offers,
    ).toMatchObject([
      {
        departs: "09:00",
        arrives: "19:30",
        price: { amount: "250.25", currency: "USD" },
        seats_left: 3,
        free_seats: ["1A", "1B", "1C"],
        weather: { summary: "Sunny", high_c: 24, low_c: null },
        weather_as_of: "2040-05-30T06:00:00.000Z",
      },
      { arrival_date: "2040-06-02", weather: null, weather_as_of: null, weather_stale: null },
    ]);
  });

  test("a forecast is stale after 24 hours, and a flight that has left is not offered", async () => {
    expect((await flightsAt("2040-05-31T06:00:00Z"))[0].weather_stale).toBe(false);
    expect((await flightsAt("2040-05-31T06:00:01Z"))[0].weather_stale).toBe(true);
    expect(await flightsAt("2040-06-01T13:00:00Z")).toMatchObject([{ number: "F2" }]);
  });

  test.each([
    "Aix-en-Provence to Saint-Étienne",
    "aix-en-provence-saint-etienne",
    "Aix en Provence - Saint Etienne",
  ])("%s is a route", async (route) => {
    expect((await guest.call("search_trains", { route, date: FLIGHT.date })).offers).toMatchObject([
      { number: "T1" },
    ]);
  });

  test("a flight is no train, and a route needs both ends", async () => {
    expect(
      await guest.call("search_trains", { route: "New York to São Paulo", date: FLIGHT.date }),
    ).toMatchObject({
      offers: [],
      hint: expect.stringContaining("Aix-en-Provence to Saint-Étienne"),
    });
    expect(await guest.refusal("search_trains", { route: "Aix-", date: FLIGHT.date })).toMatch(
      /^invalid: .*both ends/,
    );
  });
});

test("a search reads only the dates asked for", async () => {
  const plans = [];
  const logQuery = (query, params) =>
    plans.push(env.DB.prepare(`EXPLAIN QUERY PLAN ${query}`).bind(...params));
  const db = drizzle(env.DB, { logger: { logQuery } });
  const inventory = new Inventory(wholeGroup({ groupId: group.id, db }));
  const hotels = [{ propertyId: "beach" }];
  await inventory.stays(hotels, { checkIn: STAY.check_in, checkOut: STAY.check_out });
  await inventory.journeysOn(hotels, "flight", FLIGHT.date);
  const steps = (await env.DB.batch(plans)).flatMap(({ results }) => results.map(({ detail }) => detail));
  expect(steps.filter((step) => / (allotments|journeys) /.test(step))).toEqual([
    expect.stringContaining("date>? AND date<?"),
    expect.stringContaining("journey_id=?"),
    expect.stringContaining("date=? AND mode=?"),
  ]);
});
