// The types of column: how a cell's text is read, and how it is written back.
import type { z } from "zod";
import { isDate, WEEKDAYS } from "../domain/dates.ts";
import { formatAmount, money, toMinor } from "../domain/money.ts";
import { invalid } from "../domain/refusal.ts";
import type { Value } from "../domain/values.ts";
import { maskCards } from "../guard/cards.ts";

export const DATE_ORDERS = ["dmy", "mdy"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

export interface CellContext {
  /** The currency of the row's hotel. */
  readonly currency: string;
  readonly dateOrder?: DateOrder | undefined;
}

export interface CellType {
  /** Takes trimmed text that is not blank, and throws a Refusal that names the fault. */
  read(text: string, context: CellContext): Value;
  /** The inverse of `read`, where the value is not already its own spelling. */
  write?(value: Value, context: CellContext): string;
  /** Set where people choose the text, so that it could start like a formula. */
  readonly isText?: true;
}

/** Kept to the letter: an id or a phone number may look like a number, or like a card. */
export function exactText(maxCharacters: number): CellType {
  return { isText: true, read: (text) => withinLength(text, maxCharacters) };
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

export function wholeNumber(most: number): CellType {
  return {
    read(text) {
      if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
      throw invalid`not a whole number from 0 to ${most}`;
    },
  };
}

export function oneOf(choices: readonly string[]): CellType {
  return {
    read(text) {
      const choice = text.toLowerCase().replace(/[ -]/g, "_");
      if (choices.includes(choice)) return choice;
      throw invalid`unknown; use one of ${choices.join(", ")}`;
    },
  };
}

export const amount: CellType = {
  read(text, { currency }) {
    // Checked here so that the reason never repeats a misplaced name or card number.
    if (!/^-?\d{1,12}(\.\d{1,12})?$/.test(text)) throw invalid`not an amount; write it like 75 or 75.50`;
    const minor = toMinor(text, currency);
    if (minor < 0) throw invalid`${text} is negative`;
    return minor;
  },
  write: (minor, { currency }) => formatAmount(money(Number(minor), currency)),
};

/** Only confirms the hotel's currency, since amounts are never converted. */
export const hotelCurrency: CellType = {
  read(text, { currency }) {
    if (text.toUpperCase() === currency) return currency;
    throw invalid`not the hotel's currency, ${currency}; amounts are never converted`;
  },
};

export const date: CellType = {
  read(text, { dateOrder }) {
    const iso = /^\d{4}-\d{2}-\d{2}$/.test(text) ? text : yearLastToIso(text, dateOrder);
    if (isDate(iso)) return iso;
    throw invalid`${text} is not a day in the calendar`;
  },
};

function yearLastToIso(text: string, order: DateOrder | undefined): string {
  const [, first = "", second = "", year] = /^(\d\d?)[/.-](\d\d?)[/.-](\d{4})$/.exec(text) ?? [];
  if (year === undefined) throw invalid`not a date; write it as YYYY-MM-DD`;
  if (order === undefined) throw invalid`say whether the day or the month is first: --date-order dmy or mdy`;
  const [day, month] = order === "dmy" ? [first, second] : [second, first];
  return `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
}

export const weekdays: CellType = {
  read(text) {
    const named = new Set(text.toLowerCase().split(/[\s,;]+/));
    const days = WEEKDAYS.filter((day) => named.has(day));
    if (days.length === named.size) return days;
    throw invalid`name the days like "mon wed fri", or leave it blank for every day`;
  },
  write: (days) => [days].flat().join(" "),
};
