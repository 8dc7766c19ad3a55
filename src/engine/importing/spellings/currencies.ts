// The marks that stand for a currency beside an amount.

/** Local spellings that `Intl` does not give in English. */
const LOCAL_MARKS: Readonly<Record<string, readonly string[]>> = {
  AED: ["dh", "dhs"],
  CHF: ["fr", "sfr"],
  CNY: ["元", "rmb"],
  EUR: ["euro", "euros"],
  INR: ["rs"],
  JPY: ["円"],
  KRW: ["원"],
  KWD: ["kd"],
  SAR: ["sr"],
  SGD: ["s$"],
};

const marksByCurrency = new Map<string, ReadonlySet<string>>();

/** "$" fits every dollar and peso, and "A$" only the Australian dollar. */
export function fitsCurrency(mark: string, currency: string): boolean {
  const marks = marksByCurrency.get(currency) ?? marksOf(currency);
  marksByCurrency.set(currency, marks);
  return marks.has(foldMark(mark));
}

function marksOf(currency: string): ReadonlySet<string> {
  const narrow = symbolOf(currency, "narrowSymbol");
  const country = currency.slice(0, 2);
  const combined = [currency + narrow, narrow + currency, country + narrow, narrow + country];
  const local = LOCAL_MARKS[currency] ?? [];
  return new Set([currency, narrow, symbolOf(currency, "symbol"), ...combined, ...local].map(foldMark));
}

function symbolOf(currency: string, currencyDisplay: "symbol" | "narrowSymbol"): string {
  const parts = new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay }).formatToParts(
    0,
  );
  return parts.find((part) => part.type === "currency")?.value ?? currency;
}

function foldMark(mark: string): string {
  return mark.normalize("NFKC").toLowerCase().replace(/[.\s]/g, "");
}
