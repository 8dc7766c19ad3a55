import { expect, test } from "vitest";
import { z } from "zod";
import { parseArguments } from "../../src/engine/pipeline/arguments.ts";

const line = z.strictObject({ room: z.string(), nights: z.int() });
const input = z.strictObject({ lines: z.array(line).max(2), note: z.string().optional() });
const parse = (args) => parseArguments({ name: "sample", input }, args);
const LINE = { room: "204", nights: 2 };

test.each(
  [JSON.stringify([LINE]), ' [{"room": 204, "nights": "2"}] '].map((lines) => ({
    lines,
  })),
)("$lines is read as the list", (args) => {
  expect(parse(args)).toEqual({ lines: [LINE] });
});

test("JSON stays text where text is wanted", () => {
  expect(parse({ lines: [], note: "[1]" }).note).toBe("[1]");
});

test.each(["room 204, two nights", "[{", JSON.stringify(LINE), "null"])(
  "%j is refused for being no list, and not for its length",
  (lines) => {
    expect(() => parse({ lines })).toThrow(/lines.*array/);
    expect(() => parse({ lines })).not.toThrow(/characters/);
  },
);
