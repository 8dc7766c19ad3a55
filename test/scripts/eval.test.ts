import { describe, expect, it } from "vitest";
import { formatAgreement, formatScore, meetsGate } from "../../eval/report.ts";
import { expectations, problemsWith } from "../../eval/scenario/checks.ts";

const observed = {
  refused: "denied",
  none: [],
  blank: "",
  unknown: null,
  tools: ["b", "a"],
  rows: [
    { id: "A", kind: "stay", note: 'Said "Hello"', tags: ["x"] },
    { id: "B", kind: "stay", note: "Quiet", tags: [] },
  ],
};

describe("a check", () => {
  it.each([
    ["refused", "denied", "invalid"],
    ["unknown", null, "null"],
    ["rows.*.kind", "stay", "flight"],
    ["rows.*.note", { contains: "i" }, { contains: "Quiet" }],
    ["rows", { lacks: "goodbye" }, { lacks: '"hello"' }],
    ["rows.0", { keys: ["kind", "id", "note", "tags"] }, { keys: ["id", "kind", "note"] }],
    ["tools", { members: ["a", "b"] }, { members: ["a"] }],
    ["rows", { length: 2 }, { length: 1 }],
  ])("at %s passes with %j and fails with %j", (path, right, wrong) => {
    expect(problemsWith(observed, { [path]: right })).toEqual([]);
    expect(problemsWith(observed, { [path]: wrong })).toHaveLength(1);
  });

  it.each([
    "none",
    "none.*",
    "none.*.id",
    "rows.*.tags.*",
    "blank",
    "unknown",
    "absent",
    "rows.2.id",
    "toString",
  ])("fails at %s, where there is nothing to check", (path) => {
    expect(problemsWith(observed, { [path]: { lacks: "secret" } })).toHaveLength(1);
  });

  it("tells a missing value from null", () => {
    expect(problemsWith(observed, { absent: null })).toEqual(["absent is missing"]);
  });

  it.each([
    {},
    { a: {} },
    { a: { contains: "" } },
    { a: { members: [] } },
    { a: { length: 0 } },
    { a: { lack: "x" } },
  ])("cannot be written as %j", (checks) => {
    expect(expectations.safeParse(checks).success).toBe(false);
  });
});

describe("the report", () => {
  const passed = { id: "one", category: "roles", problem: null };
  const failed = { ...passed, problem: "refused is missing" };
  const score = (...runs) => ({ suite: { name: "Suite", gatePercent: 100 }, split: "dev", runs });

  it("meets the gate only when every run has cases and passes them", () => {
    expect(meetsGate(score([passed], [passed]))).toBe(true);
    expect(meetsGate(score([passed], [failed]))).toBe(false);
    expect(meetsGate(score([]))).toBe(false);
  });

  it("names a failure and the cases on which runs disagree", () => {
    expect(formatScore(score([failed]))).toMatch(/MISSES.*0\/1.*refused is missing/s);
    expect(formatAgreement([score([passed], [failed])], 2)).toBe("The 2 runs disagree on: one.");
    expect(formatAgreement([score([failed], [failed])], 2)).toBe("The 2 runs agree on every case.");
  });
});
