// Stripe counts a few currencies in other units than ISO 4217 does.
import { decimalsOf, type Money } from "../../kernel/money.ts";

/** Stripe's units in one of our minor units, as a fraction. */
const SCALES: Readonly<Record<string, readonly [times: number, over: number]>> = {
  ISK: [100, 1],
  MGA: [1, 100],
};
/** Stripe's own lists disagree on it. */
const UNCLEAR = ["UGX"];

export function takesCurrency(currency: string): boolean {
  return !UNCLEAR.includes(currency);
}

/** undefined for an amount that a card cannot be charged exactly. It is never rounded. */
export function stripeAmount({ amountMinor, currency }: Money): number | undefined {
  const [times, over] = SCALES[currency] ?? [1, 1];
  const amount = (amountMinor * times) / over;
  // Card networks know two decimals at most.
  const step = decimalsOf(currency) === 3 ? 10 : 1;
  return takesCurrency(currency) && amount % step === 0 ? amount : undefined;
}
