// The demo's flights, trains and forecasts. The carriers are made up.

import type { Cells } from "../engine/importing/records.ts";
import type { JourneyMode } from "../features/reservations/index.ts";
import { DAY_MS, later } from "../kernel/dates.ts";
import { daysOnSale } from "./stock.ts";

/** It runs every day. */
type Service = readonly [
  mode: JourneyMode,
  number: string,
  origin: string,
  destination: string,
  departs: string,
  arrives: string,
  price: number,
];

// biome-ignore format: a row for each service
const TIMETABLES: Readonly<Record<string, readonly Service[]>> = {
  "beach-resort": [
    ["flight", "SB101", "New York", "Miami", "08:15", "11:25", 189.5],
    ["flight", "SB107", "New York", "Miami", "17:40", "20:55", 149],
    ["flight", "SB102", "Miami", "New York", "12:30", "15:30", 179],
    ["train", "PL21", "Miami", "Orlando", "09:05", "12:35", 79],
    ["train", "PL28", "Orlando", "Miami", "15:50", "19:20", 79],
  ],
  "mountain-lodge": [["flight", "SB440", "Denver", "Aspen", "10:20", "11:10", 215]],
};

const CONTRACTS: Readonly<Record<JourneyMode, Cells>> = {
  flight: { carrier: "Seabird Air", seats: 4, seat_names: "12A 12B 12C 12D" },
  train: { carrier: "Palm Line", seats: 6, seat_names: "1A 1B 2A 2B 3A 3B" },
};

/** Aspen's forecast is stale, and New York has none. */
const CLIMATES: Readonly<Record<string, readonly { place: string; high: number; daysOld: number }[]>> = {
  "beach-resort": [
    { place: "Miami", high: 27, daysOld: 0 },
    { place: "Orlando", high: 25, daysOld: 0 },
  ],
  "mountain-lodge": [{ place: "Aspen", high: 4, daysOld: 10 }],
};

const SKIES = ["Sunny", "Partly cloudy", "Clear", "Showers", "Breezy"] as const;
const NIGHT_DROP = 8;

export function demoJourneys(property: string, today: string): Cells[] {
  return (TIMETABLES[property] ?? []).flatMap(
    ([mode, number, origin, destination, departs, arrives, price]) =>
      daysOnSale(today).map((date) => ({
        property,
        journey_id: `${number}-${date}`,
        mode,
        number,
        origin,
        destination,
        date,
        departs,
        arrives,
        price,
        ...CONTRACTS[mode],
      })),
  );
}

export function demoWeather(property: string, today: string, now: string): Cells[] {
  return (CLIMATES[property] ?? []).flatMap(({ place, high, daysOld }) =>
    daysOnSale(today).map((date, day) => ({
      place,
      date,
      summary: SKIES[day % SKIES.length] ?? null,
      high_c: high + (day % 3),
      low_c: high - NIGHT_DROP,
      as_of: later(now, -daysOld * DAY_MS),
    })),
  );
}
