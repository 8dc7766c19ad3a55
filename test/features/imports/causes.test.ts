import { expect, test } from "vitest";
import { causesOf } from "../../../src/engine/importing/causes.ts";

test("rows that differ only in a figure share a cause, and each quoted word has its own", () => {
  const negative = [2, 3, 4, 6, 8, 10, 12, 14, 15].map((row) => ({ row, reason: `-${row}.50 is negative` }));
  const unknown = ["1", "2"].map((word, at) => ({ row: 20 + at, reason: `unknown value "${word}"` }));

  expect(causesOf([...unknown, ...negative])).toEqual([
    {
      count: 9,
      rows: "2–4, 6, 8, 10, 12 and 2 more",
      reason: "-2.50 is negative (row 2; the others are alike)",
    },
    { count: 1, rows: "20", reason: 'unknown value "1"' },
    { count: 1, rows: "21", reason: 'unknown value "2"' },
  ]);
});
