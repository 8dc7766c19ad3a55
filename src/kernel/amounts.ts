import { decimalsOf, formatAmount, isCurrency, money } from "./money.ts";
import { invalid } from "./refusal.ts";

/** Leaves room to add thousands of amounts without leaving the safe integers. */
const MAX_MINOR = 10 ** 12;

/** Reads a plain decimal exactly. An amount finer than the currency is refused, never rounded. */
export function toMinor(amount: string | number, currency: string): number {
  if (!isCurrency(currency)) throw invalid`${currency} is not a known currency code; write one like EUR.`;
  const decimals = decimalsOf(currency);
  const [, sign, whole, fraction = ""] = /^(-?)(\d+)(?:\.(\d+))?$/.exec(String(amount)) ?? [];
  if (whole === undefined) throw invalid`${amount} is not an amount. Write it like 75 or 75.50.`;
  if (/[1-9]/.test(fraction.slice(decimals))) {
    throw invalid`${amount} has more decimals than ${currency}, which has ${decimals}.`;
  }
  const minor = Number(whole + fraction.slice(0, decimals).padEnd(decimals, "0"));
  if (minor > MAX_MINOR)
    throw invalid`${amount} is above the largest amount, ${formatAmount(money(MAX_MINOR, currency))}.`;
  return sign && minor > 0 ? -minor : minor;
}
