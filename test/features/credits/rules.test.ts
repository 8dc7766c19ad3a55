import * as fc from "fast-check";
import { expect, test } from "vitest";
import { decideCredit } from "../../../src/features/credits/rules.ts";

const LIMITS = {
  desk: { perBookingMinor: 50, perDayMinor: 250 },
  manager: { perBookingMinor: 500, perDayMinor: 2500 },
};
const NOTHING = { onBookingMinor: 0, todayMinor: 0, refundedMinor: 0 };
const CREDIT = {
  totalMinor: 9000,
  soFar: NOTHING,
  hold: null,
  limits: LIMITS,
  isConsoleOnly: false,
  askedBy: "desk",
  agreedBy: null,
};
const who = (personId) => ({ personId, role: personId === "desk" ? "front_desk" : "manager" });

test.each([
  ["desk", "ask", { amountMinor: 50 }, "grant"],
  ["desk", "ask", { amountMinor: 51 }, "wait"],
  ["desk", "ask", { amountMinor: 1, hold: "booking_not_live" }, "wait"],
  ["desk", "click", { amountMinor: 1, askedBy: "mo" }, "wait"],
  ["mo", "ask", { amountMinor: 51, isConsoleOnly: true }, "wait"],
  ["mo", "approve", { amountMinor: 500 }, "grant"],
  ["mo", "approve", { amountMinor: 501 }, "wait"],
  ["mo", "approve", { amountMinor: 60, agreedBy: "di" }, "wait"],
  ["mo", "approve", { amountMinor: 60, askedBy: "di", askedRole: "manager" }, "wait"],
  ["mo", "click", { amountMinor: 60, hold: "suspect_text" }, "grant"],
  ["mo", "click", { amountMinor: 60, askedBy: "mo" }, "wait"],
  ["mo", "click", { amountMinor: 8000, askedBy: "mo" }, "agree"],
  ["mo", "click", { amountMinor: 8000, askedBy: "di" }, "agree"],
  ["mo", "click", { amountMinor: 8000, agreedBy: "mo" }, "wait"],
  ["mo", "click", { amountMinor: 8000, askedBy: "mo", agreedBy: "di" }, "grant"],
  ["mo", "click", { amountMinor: 9001, agreedBy: "di" }, "above_total"],
])("%s, %s, %j: %s", (person, act, facts, outcome) => {
  expect(decideCredit({ ...CREDIT, ...facts }, act, who(person)).outcome).toBe(outcome);
});

test("nothing beyond one manager's limit is granted without a click by each of two", () => {
  const person = fc.constantFrom("desk", "mo", "di");
  const facts = fc.record({
    amountMinor: fc.integer({ min: 501, max: 9000 }),
    askedBy: person,
    agreedBy: fc.constantFrom(null, "mo", "di"),
    isConsoleOnly: fc.boolean(),
  });
  const property = fc.property(
    facts,
    fc.constantFrom("ask", "approve", "click"),
    person,
    (credit, act, id) => {
      const isSecondClick =
        act === "click" && id !== "desk" && credit.agreedBy !== null && credit.agreedBy !== id;
      expect(decideCredit({ ...CREDIT, ...credit }, act, who(id)).outcome === "grant").toBe(isSecondClick);
    },
  );
  fc.assert(property, { seed: 1 });
});
