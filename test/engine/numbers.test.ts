import { expect, test } from "vitest";
import { readNumber } from "../../src/engine/pages/numbers.ts";

test.each([
  [" 75 ", 75],
  ["75,50", 75.5],
  ["-75.5", -75.5],
  ["0,125", 0.125],
  ["1.250", 1.25],
  ["1 250,50", 1250.5],
  ["1\u202f250", 1250],
  ["1'250.50", 1250.5],
  ["1,250.50", 1250.5],
  ["1.250,50", 1250.5],
  ["1,250,000", 1_250_000],
])("%j is read as %d", (typed, number) => {
  expect(readNumber(typed)).toBe(number);
});

test.each(["", "1,250", "75 50", "7,5,0", "1.250.50", "1e3", "0x10", "fifty", "--5"])(
  "%j is not guessed at",
  (typed) => {
    expect(readNumber(typed)).toBeUndefined();
  },
);
