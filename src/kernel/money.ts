import currencyCodes from "currency-codes";

export interface Money {
  readonly amountMinor: number;
  readonly currency: string;
}

// ISO 4217 from a pinned package, not Intl: stored minor units must not shift with a runtime's locale data.
const DECIMALS = new Map(currencyCodes.data.map(({ code, digits }) => [code, digits]));

export function isCurrency(code: string): boolean {
  return DECIMALS.has(code);
}

export function decimalsOf(currency: string): number {
  const decimals = DECIMALS.get(currency);
  if (decimals === undefined) throw new Error(`${currency} is not a currency.`);
  return decimals;
}

export function money(amountMinor: number, currency: string): Money {
  return { amountMinor, currency };
}

export function moneyOrNull(amountMinor: number | null, currency: string): Money | null {
  return amountMinor === null ? null : { amountMinor, currency };
}

/** The amount times a fraction of whole numbers, exactly, with a half rounded away from zero. */
export function scaleMinor(amountMinor: number, numerator: number, denominator: number): number {
  const doubled = 2n * BigInt(Math.abs(amountMinor)) * BigInt(numerator);
  const rounded = (doubled + BigInt(denominator)) / (2n * BigInt(denominator));
  return Number(amountMinor < 0 ? -rounded : rounded);
}

/** "75.00" */
export function formatAmount({ amountMinor, currency }: Money): string {
  const decimals = decimalsOf(currency);
  const digits = String(Math.abs(amountMinor)).padStart(decimals + 1, "0");
  const unsigned = decimals === 0 ? digits : `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
  return amountMinor < 0 ? `-${unsigned}` : unsigned;
}

/** "75.00 USD" */
export function formatMoney(value: Money): string {
  return `${formatAmount(value)} ${value.currency}`;
}

export function formatMinor(amountMinor: number, currency: string): string {
  return formatMoney({ amountMinor, currency });
}

/** "USD 1,200.00", as the console writes it. */
export function formatMoneyForPeople(value: Money): string {
  return showMoney({ amount: formatAmount(value), currency: value.currency });
}

/** "USD 1,200.00", from a tool's money. The digits are the tool's own, never rounded again. */
export function showMoney({ amount, currency }: { amount: string; currency: string }): string {
  const [whole = "", fraction] = amount.split(".");
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, ",");
  return `${currency}\u00a0${fraction === undefined ? grouped : `${grouped}.${fraction}`}`;
}
