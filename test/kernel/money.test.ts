import * as fc from "fast-check";
import { expect, test } from "vitest";
import { toMinor } from "../../src/kernel/amounts.ts";
import { formatAmount, formatMoney, money } from "../../src/kernel/money.ts";

const SEEDED = { seed: 20260314, numRuns: 500 };
const currencies = fc.constantFrom("USD", "JPY", "KWD", "CLF");
const amounts = fc.integer({ min: -(10 ** 12), max: 10 ** 12 });

test("every amount survives being written and read, as text and as a JSON number", () => {
  const roundTrip = fc.property(amounts, currencies, (minor, currency) => {
    const written = formatAmount(money(minor, currency));
    expect(toMinor(written, currency)).toBe(minor);
    expect(toMinor(Number(written), currency)).toBe(minor);
  });
  fc.assert(roundTrip, SEEDED);
});

test.each([
  [75, "USD", "75.00 USD"],
  [1.15, "USD", "1.15 USD"],
  ["-0.05", "EUR", "-0.05 EUR"],
  ["-0.00", "EUR", "0.00 EUR"],
  ["900.00", "JPY", "900 JPY"],
  [1.005, "KWD", "1.005 KWD"],
])("%j %s is shown as %s", (amount, currency, shown) => {
  expect(formatMoney(money(toMinor(amount, currency), currency))).toBe(shown);
});

test.each([
  [1.005, "USD", "more decimals"],
  [0.1 + 0.2, "USD", "more decimals"],
  [0.5, "JPY", "more decimals"],
  ["1,000", "USD", "not an amount"],
  ["", "USD", "not an amount"],
  [Number.NaN, "USD", "not an amount"],
  ["10000000000.01", "USD", "largest amount"],
  [1, "XYZ", "not a known currency code"],
])("%j %s is refused, never rounded", (amount, currency, cause) => {
  expect(() => toMinor(amount, currency)).toThrow(cause);
});
