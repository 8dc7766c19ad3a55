import { newGroup } from "./group.ts";

export const STAY = { check_in: "2040-06-01", check_out: "2040-06-03" };
export const FLIGHT = { origin: "New York", destination: "São Paulo", date: "2040-06-01" };

export function night(date, row = {}) {
  return { property: "beach", date, room_type: "King", rooms: 2, rate: "100.10", capacity: 2, ...row };
}

export function journey(journey_id, row = {}) {
  const seats = { seats: 3, seat_names: "1A 1B 1C", price: "250.25" };
  const times = { departs: "09:00", arrives: "19:30" };
  return {
    property: "beach",
    journey_id,
    number: journey_id,
    mode: "flight",
    ...FLIGHT,
    ...times,
    ...seats,
    ...row,
  };
}

/** A group with two King rooms at `beach` for STAY and the night after, and three seats on FLIGHT. */
export async function stockedGroup(options) {
  const group = await newGroup(options);
  await group.load("allotments", [
    night("2040-06-01"),
    night("2040-06-02", { rate: "120.25" }),
    night("2040-06-03"),
  ]);
  await group.load("journeys", [journey("F1")]);
  return group;
}
