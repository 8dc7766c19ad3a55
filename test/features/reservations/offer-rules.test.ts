import { expect, test } from "vitest";
import { offerIdOf, quoteOf } from "../../../src/features/reservations/rules/offer-id.ts";
import { nextStepOnHold, paymentMethodsOf } from "../../../src/features/reservations/rules/offer-payment.ts";
import { isStricter } from "../../../src/features/reservations/rules/offer-terms.ts";
import { NO_TERMS } from "../../../src/features/reservations/rules/terms.ts";

const FINAL = { isRefundable: false, freeUntil: null };
const free = (day) => ({ isRefundable: true, freeUntil: `2040-05-${day}` });

test.each([
  [free(20), free(20), false],
  [free(20), free(21), false],
  [free(20), free(19), true],
  [free(20), NO_TERMS, true],
  [free(20), FINAL, true],
  [NO_TERMS, NO_TERMS, false],
  [NO_TERMS, free(15), false],
  [NO_TERMS, free(14), true],
  [NO_TERMS, FINAL, true],
  [FINAL, FINAL, false],
  [FINAL, NO_TERMS, false],
])("from %j to %j is stricter: %s", (quoted, current, expected) => {
  expect(isStricter(current, quoted, "2040-05-15")).toBe(expected);
});

test.each([
  ["stay", true, true, ["link", "on_arrival", "recorded"], "method link or on_arrival)"],
  ["stay", false, true, ["on_arrival", "recorded"], "method on_arrival)"],
  ["stay", false, false, ["recorded"], "only through the hotel's staff"],
  ["flight", true, true, ["link", "recorded"], "method link)"],
  ["train", false, true, ["recorded"], "method recorded)"],
])("a %s with link %s and on arrival %s is paid by %j", (kind, paysByLink, payOnArrival, methods, step) => {
  const hotel = { paysByLink, payOnArrival, currency: "USD" };
  expect(paymentMethodsOf(kind, hotel, 100)).toEqual(methods);
  expect(String(nextStepOnHold(kind, hotel, 100))).toContain(step);
});

test("a hold with nothing due needs no staff", () => {
  const step = nextStepOnHold("flight", { paysByLink: false, payOnArrival: false }, 0);
  expect(String(step)).toMatch(/nothing is due.*on_arrival/);
});

test.each([NO_TERMS, FINAL, free(20)])("an id carries the children and %j", (terms) => {
  const stay = {
    kind: "stay",
    propertyId: "beach",
    item: "King",
    checkIn: "2040-06-01",
    checkOut: "2040-06-03",
  };
  const quote = { ...stay, adults: 2, children: 1, priceMinor: 100, terms };
  expect(quoteOf(offerIdOf(quote, "g"), "g")).toEqual(quote);
});
