// The ways people and programs write an amount. No reason repeats a long figure, which may be a misplaced card.

import { decimalsOf } from "../../../kernel/money.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { excerpt } from "../excerpt.ts";
import { fitsCurrency } from "./currencies.ts";

export const DECIMAL_MARKS = ["point", "comma"] as const;
export type DecimalMark = (typeof DECIMAL_MARKS)[number];

interface AmountParts {
  readonly isNegative: boolean;
  /** With its separators. Spaces and apostrophes are all one space. */
  readonly figure: string;
  readonly currencyMarks: readonly string[];
}

const MAX_CHARACTERS = 48;
const MAX_WHOLE_DIGITS = 12;
const PLAIN = /^\d{1,12}(?:\.\d{1,12})?$/;
const FIGURE = /^(\D*?)((?:(?<!\p{L})[.,])?\d(?:[\d., ]*\d)?)(\D*)$/u;
/** Thousands in threes, or in twos above the first thousand as in India. */
const NOTATIONS: Readonly<Record<DecimalMark, RegExp>> = {
  point: /^(\d*|[1-9]\d{0,2}(?:[, ]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?$/,
  comma: /^(\d*|[1-9]\d{0,2}(?:[. ]\d{3})+)(?:,(\d+))?$/,
};
/** Written with a decimal point wherever they are the local money. */
const POINT_CURRENCIES = new Set("USD GBP AUD NZD INR SGD HKD CNY THB MYR PHP AED SAR".split(" "));

/** Gives a plain decimal, such as "-1234.50". */
export function readAmount(text: string, currency: string, mark: DecimalMark | undefined): string {
  if (mark === "point" && PLAIN.test(text)) return text;
  // A spreadsheet writes 1.23E+03 for 1234.50.
  if (/\de[+-]\d/i.test(text)) throw invalid`an exponent may hide lost digits; write it like 75 or 75.50`;
  const parts = partsOf(text);
  const fitting = parts ? marksFitting(parts.figure) : [];
  if (parts === undefined || fitting.length === 0) throw invalid`not an amount; write it like 75 or 75.50`;
  const foreign = parts.currencyMarks.find((named) => !fitsCurrency(named, currency));
  if (foreign !== undefined) {
    throw invalid`"${excerpt(foreign)}" is not the hotel's currency, ${currency}; amounts are never converted`;
  }
  const chosen = mark ?? markShownBy(text) ?? markOfCurrency(parts.figure, currency);
  const [, grouped, fraction] = NOTATIONS[chosen].exec(parts.figure) ?? [];
  if (grouped === undefined)
    throw invalid`not written with a decimal ${chosen}, as this file is read; see --decimal`;
  const whole = grouped.replace(/\D/g, "") || "0";
  if (whole.length > MAX_WHOLE_DIGITS) throw invalid`not an amount; write it like 75 or 75.50`;
  return `${parts.isNegative ? "-" : ""}${whole}${fraction ? `.${fraction}` : ""}`;
}

/** The decimal mark that this amount proves, if it can be read in one way only. */
export function markShownBy(text: string): DecimalMark | undefined {
  const fitting = marksFitting(partsOf(text)?.figure ?? "");
  return fitting.length === 1 ? fitting[0] : undefined;
}

function marksFitting(figure: string): DecimalMark[] {
  return DECIMAL_MARKS.filter((mark) => NOTATIONS[mark].test(figure));
}

/** For "1.234" and "1,234" in a file where no other amount shows the mark. */
function markOfCurrency(figure: string, currency: string): DecimalMark {
  if (!/[.,]/.test(figure) || POINT_CURRENCIES.has(currency)) return "point";
  const hasPoint = figure.includes(".");
  if (decimalsOf(currency) === 0) return hasPoint ? "comma" : "point";
  if (decimalsOf(currency) === 3 && hasPoint) return "point";
  throw invalid`${figure} could have thousands or decimals; say which mark is decimal: --decimal point or comma`;
}

function partsOf(text: string): AmountParts | undefined {
  if (text.length > MAX_CHARACTERS) return undefined;
  const plain = text
    .normalize("NFKC")
    .replace(/[\u200e\u200f]|^'/g, "")
    .replace(/[\s'’]/g, " ")
    .replace(/[−–]/g, "-")
    // "89,-" is a round amount, not a negative one.
    .replace(/(?<=\d[.,])-+/, "00");
  const [, before = "", figure, after = ""] = FIGURE.exec(plain) ?? [];
  const signs = (before + after).replace(/[^-+()]/g, "");
  if (figure === undefined || !["", "+", "-", "()"].includes(signs)) return undefined;
  const currencyMarks = [before, after].map((side) => side.replace(/[-+() ]/g, "")).filter(Boolean);
  return { isNegative: signs === "-" || signs === "()", figure, currencyMarks };
}
