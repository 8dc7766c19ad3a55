import { vi } from "vitest";
import { Sequencer } from "../../../src/engine/ledger/sequencer.ts";
import { outcomeOf } from "./assistant.ts";
import { setClock } from "./clock.ts";
import { newGroup } from "./group.ts";

const NIGHT = { date: "2040-03-14", room_type: "King", rate: "100.05", capacity: 2 };
const FLIGHT = { origin: "Boston", destination: "Miami", date: NIGHT.date };

export const usd = (amount) => ({ amount, currency: "USD" });

/**
 * Both hotels sell a night at 100.05, and only `beach` allows paying on arrival. Ada has 20,000 points.
 * It is 1 March at `beach`, and already 2 March in UTC.
 */
export async function checkout({ rooms = 9, coupons = [] } = {}) {
  setClock("2040-03-02T03:00:00.000Z");
  const group = await newGroup({ bookings: [{ booking_id: "PMS-1", status: "pending" }] });
  await group.api("PATCH", "/properties/beach", { pay_on_arrival: true });
  await group.load(
    "allotments",
    ["beach", "lodge"].map((property) => ({ ...NIGHT, property, rooms })),
  );
  await group.load("members", [{ email: "ada@example.com", tier: "gold", points: 20_000 }]);
  if (coupons.length > 0)
    await group.load(
      "coupons",
      coupons.map((coupon) => ({ property: "beach", ...coupon })),
    );
  const [guest, desk] = [await group.as("guest"), await group.as("front_desk")];

  async function bookFirst({ offers: [{ offer_id }] }, more) {
    const lead = { traveler_name: "Ada Okafor", traveler_email: "ada@example.com" };
    const made = await desk.call("create_booking", {
      offer_id,
      ...lead,
      idempotency_key: crypto.randomUUID(),
      ...more,
    });
    return made.booking_id;
  }
  const search = (property = "beach") =>
    desk.call("search_hotels", { check_in: NIGHT.date, check_out: "2040-03-15", adults: 1, property });
  return {
    group,
    guest,
    desk,
    search,
    /** The id of a new pending stay of Ada's. */
    book: async ({ property, ...more } = {}) => bookFirst(await search(property), more),
    async bookFlight() {
      const timetable = { journey_id: "F-1", mode: "flight", departs: "09:00", arrives: "12:00" };
      await group.load("journeys", [
        { ...FLIGHT, ...timetable, property: "beach", seats: 1, price: "80.00" },
      ]);
      return bookFirst(await desk.call("search_flights", FLIGHT));
    },
  };
}

/** Runs `meanwhile` after `attempt` has made its plan and before the plan commits. Gives the outcome of each. */
export async function overtaken(attempt, meanwhile) {
  const { commit } = Sequencer.prototype;
  let stage = "planning";
  // Each side polls, since a promise cannot be shared with a Durable Object.
  const leaving = async (current) => {
    while (stage === current) await scheduler.wait(5);
  };
  const gate = vi.spyOn(Sequencer.prototype, "commit").mockImplementationOnce(async function (entry) {
    stage = "held";
    await leaving("held");
    return commit.call(this, entry);
  });
  const slow = attempt();
  await leaving("planning");
  gate.mockRestore();
  const quick = await meanwhile().finally(() => {
    stage = "released";
  });
  return [await slow, quick].map(outcomeOf);
}
