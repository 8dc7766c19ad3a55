import { expect, test } from "vitest";
import { z } from "zod";
import { validate } from "../../src/kernel/validate.ts";

test.each([
  [z.number().int().min(1).nullable(), "two", "Write a whole number."],
  [z.int().optional(), "two", "Write a whole number."],
  [z.int(), 2.5, "Write a whole number."],
  [z.int(), null, "Fill this in."],
  [z.number(), "two", "Write a number, such as 75 or 1250.50."],
])("a field asks only for a number that it would take (%#)", (field, days, problem) => {
  expect(() => validate(z.object({ days: field }), { days })).toThrow(
    expect.objectContaining({ problems: { days: problem } }),
  );
});
