import { expect, test } from "vitest";
import { dateAskedAbout } from "../../../src/features/copilot/script/which-date.ts";
import { hotelAskedAbout } from "../../../src/features/copilot/script/which-hotel.ts";

const HOTELS = [
  { property: "beach-resort", name: "Coastal Beach Resort", city: "Miami" },
  { property: "mountain-lodge", name: "Coastal Mountain Lodge", city: "Aspen" },
  { property: "cape-harbour", name: "Cape Harbour Hotel", city: "Cape Town" },
];

test.each([
  ["Why does the room charges check fail at this hotel?", "cape-harbour"],
  ["What about Friday, and ADR?", "cape-harbour"],
  ["How did the Coastal Beach Resort trade?", "beach-resort"],
  ["revenue at mountain-lodge", "mountain-lodge"],
  ["how did aspen do?", "mountain-lodge"],
  ["Revenue at Coastal?", undefined],
  ["Compare Miami with Cape Town", undefined],
  ["occupancy at the grand plaza", undefined],
  ["How did Northwind trade?", undefined],
  ["Revenue for the Sunset Resort", undefined],
  ["And the other hotels?", undefined],
])("%j is about the hotel %s", (question, expected) => {
  expect(hotelAskedAbout(question, HOTELS, "cape-harbour")?.property).toBe(expected);
});

test.each([
  ["May I see check 50608, for 385.00?", "2026-03-01"],
  ["And yesterday's cards?", "2026-03-14"],
  ["The day before yesterday", "2026-03-13"],
  ["3 days ago", "2026-03-12"],
  ["last Tuesday", "2026-03-10"],
  ["on Sunday", "2026-03-08"],
  ["on 2019-03-01", "2019-03-01"],
  ["on the 5th of March", "2026-03-05"],
  ["Dec 24", "2025-12-24"],
  ["May 2, 2024", "2024-05-02"],
  ...["last week", "in February", "on 03/04/2026", "on the 5th", "30 February", "2026-13-01"].map((words) => [
    words,
    undefined,
  ]),
  ...["next Friday", "tomorrow", "Monday and Tuesday", "since Monday", "two days ago"].map((words) => [
    words,
    undefined,
  ]),
])("on Sunday 2026-03-15, %j is about the day %s", (question, expected) => {
  expect(dateAskedAbout(question, "2026-03-15", "2026-03-01")).toBe(expected);
});
