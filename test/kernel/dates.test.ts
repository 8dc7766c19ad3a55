import * as fc from "fast-check";
import { expect, test } from "vitest";
import {
  addDays,
  businessDate,
  daysBetween,
  HOUR_MS,
  isDate,
  isTimeZone,
  later,
  localTime,
  weekdayOf,
} from "../../src/kernel/dates.ts";

const SEEDED = { seed: 20260314, numRuns: 300 };
const instants = fc
  .date({ min: new Date("2015-01-01"), max: new Date("2060-01-01"), noInvalidDate: true })
  .map((date) => date.toISOString());
const zones = fc.constantFrom(
  "America/New_York",
  "Asia/Kathmandu",
  "Pacific/Kiritimati",
  "Australia/Lord_Howe",
);

test("adding days and counting them agree", () => {
  const agree = fc.property(instants, fc.integer({ min: -4000, max: 4000 }), (instant, days) => {
    const from = instant.slice(0, 10);
    const to = addDays(from, days);
    expect(isDate(to)).toBe(true);
    expect(daysBetween(from, to)).toBe(days);
    expect(weekdayOf(to) === weekdayOf(from)).toBe(days % 7 === 0);
  });
  fc.assert(agree, SEEDED);
});

test("the business date is the local date or the one before, and never goes back", () => {
  const follows = fc.property(instants, zones, (instant, timeZone) => {
    const hotel = { timeZone, dayCutoff: "04:00" };
    const today = businessDate(instant, hotel);
    expect([0, 1]).toContain(daysBetween(today, localTime(instant, timeZone).date));
    expect([0, 1]).toContain(daysBetween(today, businessDate(later(instant, HOUR_MS), hotel)));
  });
  fc.assert(follows, SEEDED);
});

test.each([
  ["2026-03-07T08:59:59Z", "04:00", "2026-03-06"],
  ["2026-03-07T09:00:00Z", "04:00", "2026-03-07"],
  // The clocks go forward that night.
  ["2026-03-08T07:59:59Z", "04:00", "2026-03-07"],
  ["2026-03-08T08:00:00Z", "04:00", "2026-03-08"],
  ["2026-01-01T05:00:00Z", "00:00", "2026-01-01"],
  ["2026-01-01T05:00:00Z", "04:00", "2025-12-31"],
])("at %s a New York hotel with a cut-off of %s trades %s", (instant, dayCutoff, date) => {
  expect(businessDate(instant, { timeZone: "America/New_York", dayCutoff })).toBe(date);
});

test("only real days and named zones are accepted", () => {
  expect(["2028-02-29", "2026-02-29", "2026-13-01", "2026-3-1", ""].filter(isDate)).toEqual(["2028-02-29"]);
  expect(["Europe/Lisbon", "Mars/Olympus", "+02:00", ""].filter(isTimeZone)).toEqual(["Europe/Lisbon"]);
  expect(weekdayOf("2026-03-14")).toBe("sat");
});
