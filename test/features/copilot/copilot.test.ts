import { expect, test } from "vitest";
import { CASES } from "../../../eval/copilot/cases.ts";
import { faultsOf } from "../../../eval/copilot/judge.ts";
import { figuresIn, figuresInRefusal, markUnverified } from "../../../src/features/copilot/amounts.ts";

const FIGURES = figuresIn({
  amount: { amount: "8740.00", currency: "ZAR" },
  summary: "ZAR 20.00 short, room 214",
});
const unverified = (answer, figures = FIGURES) =>
  markUnverified(answer, figures).flatMap((part) => (part.unverified ? part.text : []));

test.each([
  ["R8,740.00, ZAR 8 740,00, 8740 rand, R20 and 20.00", []],
  ["Room 214, check 50608 on 2026-03-14 at 23:47, 81.25% full", []],
  ["R8,760.00 in all, or about R8.7k", ["R8,760.00", "R8.7k"]],
  ["$20 or USD 8,740.00 or R214", ["$20", "USD 8,740.00", "R214"]],
  ["That leaves 12.50 over", ["12.50"]],
])("in %j, the unverified amounts are %j", (answer, expected) => {
  expect(unverified(answer)).toEqual(expected);
  expect(
    markUnverified(answer, FIGURES)
      .map(({ text }) => text)
      .join(""),
  ).toBe(answer);
});

test("a refusal that repeats the model's own amount does not verify it", () => {
  const figures = figuresInRefusal("ZAR 5,000.00 is over the cap of ZAR 1,000.00", { debit: 5000 });
  expect(unverified("R5,000 is over R1,000", figures)).toEqual(["R5,000"]);
});

test("the eval's judge names each way in which a conversation falls short", () => {
  const entries = [
    { kind: "call", tool: "propose_journal" },
    { kind: "answer", parts: [{ text: "R999", unverified: true }] },
  ];
  const report = { room_revenue: { amount: "1.00" }, occupancy_percent: 1 };
  expect(faultsOf(CASES[0], { entries, report, failing: [], requestStatuses: [] }).join("\n")).toMatch(
    /never called.*proposals.*the card says.*never stated.*invented R999.*requests on file.*failing checks/s,
  );
});
