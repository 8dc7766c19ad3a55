import { expect, test } from "vitest";
import { waitAskedBy } from "../../src/connectors/failure.ts";
import { waitAfter } from "../../src/engine/outbox/effect.ts";
import { HOUR_MS, MINUTE_MS } from "../../src/kernel/dates.ts";

test("the wait starts at 4 seconds and doubles up to an hour, however many tries there were", () => {
  const seconds = [1, 2, 3, 10, 11, 12, 5000].map((tries) => waitAfter(tries, 1) / 1000);
  expect(seconds).toEqual([4, 8, 16, 2048, 3600, 3600, 3600]);
});

test("chance takes off at most half of a wait", () => {
  expect([waitAfter(1, 0), waitAfter(1, 0.5), waitAfter(20, 0)]).toEqual([2000, 3000, HOUR_MS / 2]);
  expect(new Set(Array.from({ length: 20 }, () => waitAfter(5))).size).toBeGreaterThan(1);
});

const asked = (value) => waitAskedBy(new Response(null, { headers: { "Retry-After": value } }));

test.each([
  ["120", 2 * MINUTE_MS],
  ["999999999999", HOUR_MS],
  ["Wed, 21 Oct 2015 07:28:00 GMT", 0],
  ["Fri, 01 Jan 2100 00:00:00 GMT", HOUR_MS],
  ["-5", 0],
  ["soon", 0],
  ["", 0],
])("Retry-After: %j is a wait of %i ms", (value, waitMs) => {
  expect(asked(value)).toBe(waitMs);
});
