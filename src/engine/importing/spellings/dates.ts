// The ways people and programs write a day.
import { addDays, isDate } from "../../../kernel/dates.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { withoutAccents } from "./words.ts";

export const DATE_ORDERS = ["dmy", "mdy"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** What a text says in each order, as YYYY-MM-DD. Either may be no day in the calendar. */
export type DateReadings = Readonly<Record<DateOrder, string>>;

/** English, German, French, Spanish, Italian, Portuguese and Dutch, without accents. */
const MONTH_NAMES = [
  "january januar janner janvier enero gennaio janeiro januari",
  "february februar fevrier febrero febbraio fevereiro februari",
  "march marz maerz mrz mars marzo marco maart mrt",
  "april avril abril aprile",
  "may mai mayo maggio maio mei",
  "june juni juin junio giugno junho",
  "july juli juillet julio luglio julho",
  "august aout agosto augustus",
  "september septembre septiembre settembre setembro",
  "october oktober octobre octubre ottobre outubro",
  "november novembre noviembre novembro",
  "december dezember decembre diciembre dicembre dezembro",
].map((names) => names.split(" "));

const ISO = /^\d{4}-\d\d-\d\d$/;
const TIME =
  /(?:t|,? (?:at |um |- )?)\d\d?[:h]\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?|uhr)? ?(?:z|utc|[a-z]{2,3}t|[a-z]+\/[a-z_/-]+)? ?(?:[+-]\d\d?(?::?\d\d)?)?$/;
const LEADING_WORD = /^[a-z-]+\.?,? /;
const NUMERIC = /^(\d{1,4}) ?[/. -] ?(\d\d?) ?[/. -] ?(\d{1,4})\.?$/;
const COMPACT = /^((?:19|20)\d\d)(\d\d)(\d\d)(?:t?\d{6}z?)?$/;
const MONTH_AND_YEAR = /^(\d{1,4}|\p{L}+)[/., '-]+(\d{1,4}|\p{L}+)\.?$/u;
const COMPACT_MONTH = /^((?:19|20)\d\d)(\d\d)$/;
const EAST_ASIAN = /^(\d{4})年 ?(\d\d?)月 ?(\d\d?)日$/;
const FILLER = /(?<=\d)(?:st|nd|rd|th|er|o)\b|\b(?:of|the|del?)\b/g;
/** A spreadsheet's count of days, from 1954 to 2091, with the time as its fraction. */
const SERIAL = /^([2-6]\d{4})(?:[.,]\d+)?$/;
const SERIAL_EPOCH = "1899-12-30";

export function readDate(text: string, order: DateOrder | undefined): string {
  const readings = dateReadings(text);
  if (readings === undefined) throw invalid`not a date; write it as YYYY-MM-DD`;
  if (order === undefined && dependsOnOrder(readings)) {
    throw invalid`say whether the day or the month is first: --date-order dmy or mdy`;
  }
  const day = readings[order ?? "dmy"];
  if (isDate(day)) return day;
  if (readings.dmy === readings.mdy || order === undefined) throw invalid`not a day in the calendar`;
  throw invalid`not a day in the calendar with the ${order === "dmy" ? "day" : "month"} first, as this file is read`;
}

export function dependsOnOrder({ dmy, mdy }: DateReadings): boolean {
  return dmy !== mdy && (isDate(dmy) || isDate(mdy));
}

export function dateReadings(text: string): DateReadings | undefined {
  if (ISO.test(text)) return { dmy: text, mdy: text };
  const { day } = splitTime(text);
  return readingsOf(day) ?? readingsOf(withoutWeekday(day));
}

/** Both parts in lower case, without accents. The time is empty where there is none. */
export function splitTime(text: string): { day: string; time: string } {
  const plain = withoutAccents(text).replace(/\s+/g, " ").toLowerCase();
  const [time = ""] = TIME.exec(plain) ?? [];
  return { day: plain.slice(0, plain.length - time.length).trim(), time };
}

/** "2026-03", from a month as it is written, or from any day in it. */
export function readMonth(text: string, order: DateOrder | undefined): string {
  const { day: plain } = splitTime(text);
  const [, first, second = ""] = MONTH_AND_YEAR.exec(plain) ?? COMPACT_MONTH.exec(plain) ?? [];
  if (first === undefined && dateReadings(text)) return readDate(text, order).slice(0, 7);
  const isYearFirst = /^\d{4}$/.test(first ?? "") || /^\p{L}/u.test(second);
  const [year = "", month = ""] = isYearFirst ? [first, second] : [second, first];
  // 03/26 could also be a day of March.
  const number = /^\d/.test(month) && year.length === 4 ? month : monthNamed(month);
  const firstDay = isoOf(year, number ?? "0", "1") ?? "";
  if (isDate(firstDay)) return firstDay.slice(0, 7);
  throw invalid`not a month; write it as YYYY-MM`;
}

/** Any first word may be a weekday, in any language, once the rest is a whole date. */
function withoutWeekday(text: string): string {
  return text.replace(LEADING_WORD, "").replace(/ \([a-z]+\.?\)$/, "");
}

function readingsOf(text: string): DateReadings | undefined {
  const [, first = "", second = "", third] =
    NUMERIC.exec(text) ?? COMPACT.exec(text) ?? EAST_ASIAN.exec(text) ?? [];
  if (third !== undefined) {
    if (first.length === 4) return inBothOrders(isoOf(first, second, third));
    const [dmy, mdy] = [isoOf(third, second, first), isoOf(third, first, second)];
    return dmy && mdy ? { dmy, mdy } : undefined;
  }
  const [, serial] = SERIAL.exec(text) ?? [];
  return inBothOrders(serial ? addDays(SERIAL_EPOCH, Number(serial)) : withMonthName(text));
}

function withMonthName(text: string): string | undefined {
  const parts = text.replace(FILLER, " ").match(/\p{L}+|\d+/gu) ?? [];
  const [first = "", second] = parts.filter((part) => /^\d/.test(part));
  const month = monthNamed(parts.find((part) => !/^\d/.test(part)) ?? "");
  if (parts.length !== 3 || second === undefined || month === undefined) return undefined;
  return first.length === 4 ? isoOf(first, month, second) : isoOf(second, month, first);
}

function monthNamed(word: string): string | undefined {
  if (word.length < 3) return undefined;
  const months = MONTH_NAMES.flatMap((names, index) =>
    names.some((name) => name.startsWith(word)) ? [String(index + 1)] : [],
  );
  return months.length === 1 ? months[0] : undefined;
}

function isoOf(year: string, month: string, day: string): string | undefined {
  if ((year.length !== 2 && year.length !== 4) || month.length > 2 || day.length > 2) return undefined;
  const century = Number(year) < 70 ? "20" : "19";
  return `${year.padStart(4, century)}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
}

function inBothOrders(day: string | undefined): DateReadings | undefined {
  return day === undefined ? undefined : { dmy: day, mdy: day };
}
