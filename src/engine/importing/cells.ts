// The types of column: how a cell's text is read, and how it is written back.

import type { z } from "zod";
import { toMinor } from "../../kernel/amounts.ts";
import { localTime, WEEKDAYS } from "../../kernel/dates.ts";
import { decimalsOf, formatAmount, money } from "../../kernel/money.ts";
import { invalid } from "../../kernel/refusal.ts";
import { maskCards } from "../guard/cards.ts";
import { excerpt } from "./excerpt.ts";
import { TYPED_NUMBER } from "./files/file.ts";
import { type DecimalMark, readAmount } from "./spellings/amounts.ts";
import { fitsCurrency } from "./spellings/currencies.ts";
import { type DateOrder, readDate, readMonth } from "./spellings/dates.ts";
import { instantAt, readMoment } from "./spellings/times.ts";
import type { Value } from "./values.ts";

/** What a spreadsheet makes of a long number: 7.7E+10. */
const SCIENTIFIC = /^\d(?:[.,]\d+)?e\+\d+$/i;
/** Past these, a number cell holds only the noise of binary fractions: 99.90000000000001. */
const SPREADSHEET_DIGITS = 14;

export interface Conventions {
  readonly dateOrder?: DateOrder | undefined;
  readonly decimal?: DecimalMark | undefined;
}

export interface CellContext extends Conventions {
  /** The currency of the row's hotel. */
  readonly currency: string;
  readonly timeZone?: string | undefined;
  /** Set for an average, the one kind of amount that is rounded. */
  readonly isAverage?: boolean;
}

export interface CellType {
  /** Takes trimmed text that is not blank, and throws a Refusal that names the fault. */
  read(text: string, context: CellContext): Value;
  /** The inverse of `read`, where the value is not already its own spelling. */
  write?(value: Value, context: CellContext): string;
  /** Set where people choose the text, so that it could start like a formula. */
  readonly isText?: true;
  /** Set where the spelling follows the conventions of the whole file. */
  readonly notation?: "date" | "amount" | "count";
  /** Set for a time, whose zone a title or a `time_zone` column may state. */
  readonly isMoment?: true;
  /** Set where a cell is one of a few words. */
  readonly choices?: readonly string[];
}

/** Kept to the letter: an id or a phone number may look like a number, or like a card. */
export function exactText(maxCharacters: number): CellType {
  return {
    isText: true,
    read(text) {
      if (!SCIENTIFIC.test(text)) return withinLength(text, maxCharacters);
      throw invalid`a spreadsheet has shortened this number and lost digits; export it again, with the column as text`;
    },
  };
}

/** A room or a batch, which a spreadsheet may have taken for a number: 214.0 is 214. */
export function label(maxCharacters: number): CellType {
  const exact = exactText(maxCharacters);
  return { ...exact, read: (text, context) => exact.read(text.replace(/^(\d+)[.,]0$/, "$1"), context) };
}

/** A till's running number, which may also have been given thousands marks. */
export function serialNumber(maxCharacters: number): CellType {
  const plain = label(maxCharacters);
  return { ...plain, read: (text, context) => plain.read(bareNumber(text), context) };
}

/** 4100 for "4,100" or "4100.0". Other text stays as it is. */
export function bareNumber(text: string): string {
  const [, digits] = /^(\d+|\d{1,3}(?:[,.'\p{Zs}]\d{3})+)(?:[.,]0)?$/u.exec(text) ?? [];
  return digits?.replace(/\D/g, "") ?? text;
}

export function freeText(maxCharacters: number): CellType {
  return { isText: true, read: (text) => withinLength(maskCards(text), maxCharacters) };
}

function withinLength(text: string, maxCharacters: number): string {
  if (text.length <= maxCharacters) return text;
  throw invalid`over the limit of ${maxCharacters.toLocaleString("en")} characters`;
}

/** A field that is spelled as it is in tools and the admin API. */
export function field(schema: z.ZodType<string>): CellType {
  return {
    isText: true,
    read(text) {
      const parsed = schema.safeParse(text);
      if (parsed.success) return parsed.data;
      throw invalid`${parsed.error.issues[0]?.message ?? "not valid"}`;
    },
  };
}

export function wholeNumber(most: number, { least = 0 } = {}): CellType {
  return {
    notation: "count",
    read(text) {
      // Three zeros after a mark are thousands, and one or two are decimals.
      const [, grouped] = /^(\d+|[1-9]\d{0,2}(?:[,.\s'’]\d{3})+)(?:[.,]00?)?$/.exec(text) ?? [];
      const count = Number(grouped?.replace(/\D/g, ""));
      if (count >= least && count <= most) return count;
      throw invalid`not a whole number from ${least} to ${most}`;
    },
  };
}

export function oneOf(choices: readonly string[]): CellType {
  return {
    choices,
    read(text) {
      const choice = text.toLowerCase().replace(/[\s_-]+/g, "_");
      if (choices.includes(choice)) return choice;
      throw invalid`unknown value "${excerpt(text)}"; use one of ${choices.join(", ")}, or say with --value which it means`;
    },
  };
}

export const yesOrNo: CellType = {
  read(text) {
    if (/^(?:true|t|yes|y|1|x|void|voided|wahr|vrai|ja|oui|s[iíì]|sim)$/i.test(text)) return true;
    if (/^(?:false|f|no|n|0|falsch|faux|nein|non|n[aã]o|nee)$/i.test(text)) return false;
    throw invalid`write true or false`;
  },
  write: String,
};

export const signedAmount: CellType = {
  notation: "amount",
  read(text, context) {
    const plain = plainAmount(text, context);
    return toMinor(context.isAverage ? rounded(plain, context.currency) : plain, context.currency);
  },
  write: (minor, { currency }) => formatAmount(money(Number(minor), currency)),
};

export const amount: CellType = {
  ...signedAmount,
  read(text, context) {
    const minor = Number(signedAmount.read(text, context));
    if (minor < 0) throw invalid`${plainAmount(text, context)} is negative`;
    return minor;
  },
};

function plainAmount(text: string, { currency, decimal }: CellContext): string {
  if (!text.startsWith(TYPED_NUMBER)) return readAmount(text, currency, decimal);
  const number = Number(Number(text.slice(TYPED_NUMBER.length)).toPrecision(SPREADSHEET_DIGITS));
  return readAmount(String(number), currency, "point");
}

function rounded(plain: string, currency: string): string {
  // Scaled as text, because the binary fraction nearest to 1.005 would round down.
  const decimals = decimalsOf(currency);
  return (Math.round(Number(`${plain}e${decimals}`)) / 10 ** decimals).toFixed(decimals);
}

/** Only confirms the hotel's currency, since amounts are never converted. */
export const hotelCurrency: CellType = {
  read(text, { currency }) {
    if (text === currency || fitsCurrency(text, currency)) return currency;
    throw invalid`"${excerpt(text)}" is not the hotel's currency, ${currency}; amounts are never converted`;
  },
};

export const date: CellType = { notation: "date", read: (text, { dateOrder }) => readDate(text, dateOrder) };

export const month: CellType = {
  notation: "date",
  read: (text, { dateOrder }) => readMonth(text, dateOrder),
};

export const weekdays: CellType = {
  read(text) {
    const named = new Set(text.toLowerCase().split(/[\s,;]+/));
    const days = WEEKDAYS.filter((day) => named.has(day));
    if (days.length === named.size) return days;
    throw invalid`name the days like "mon wed fri", or leave it blank for every day`;
  },
  write: (days) => [days].flat().join(" "),
};

/** "2026-03-14 23:47" on the hotel's clock. A time that names a zone is converted. */
export const hotelTime: CellType = {
  isMoment: true,
  notation: "date",
  read(text, { dateOrder, timeZone }) {
    const { date, time, zone } = readMoment(text, dateOrder);
    if (time === undefined) throw invalid`needs its time of day, like 2026-03-14 23:47`;
    const local = zone ? localTime(instantAt(date, time, zone, timeZone), timeZone ?? "UTC") : { date, time };
    return `${local.date} ${local.time}`;
  },
};

/** An instant in UTC. A time that names no zone is on the hotel's clock. */
export const instant: CellType = {
  isMoment: true,
  notation: "date",
  read(text, { dateOrder, timeZone }) {
    // Midnight would fall before the cut-off, and so into the business date before.
    const { date, time = "12:00", zone } = readMoment(text, dateOrder);
    return instantAt(date, time, zone || (timeZone ?? "UTC"), timeZone);
  },
};
