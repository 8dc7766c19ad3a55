import { addDays, datesEndingOn, isDate, weekdayOf } from "../../../kernel/dates.ts";

const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);
const MONTH = `(${[...MONTHS, "sept", ...MONTHS.map((month) => month.slice(0, 3))].join("|")})`;
const DAY = String.raw`(\d\d?)(?:st|nd|rd|th)?`;
const YEAR = String.raw`(?:,? (\d{4}))?`;

type Reader = (parts: readonly (string | undefined)[], today: string) => string | undefined;

/** In order: each takes its words out of the question, so that a later one does not read them again. */
const WAYS: readonly (readonly [pattern: string, read: Reader])[] = [
  [String.raw`(\d{4}-\d\d-\d\d)`, ([date]) => date],
  [`${DAY} (?:of )?${MONTH}${YEAR}`, ([day, month, year], today) => onCalendar(day, month, year, today)],
  [`${MONTH} ${DAY}${YEAR}`, ([month, day, year], today) => onCalendar(day, month, year, today)],
  ["day before yesterday", (_, today) => addDays(today, -2)],
  ["yesterday|last night", (_, today) => addDays(today, -1)],
  ["today|tonight", (_, today) => today],
  [String.raw`(\d{1,3}) days? ago`, ([days], today) => addDays(today, -Number(days))],
  [
    "(sun|mon|tue|wed|thu|fri|sat)(?:|s|nes|rs|ur)day",
    ([name], today) => datesEndingOn(addDays(today, -1), 7).find((date) => weekdayOf(date) === name),
  ],
];

/** A span, a day to come, or a date that could be read in two ways. "May" alone is more often the verb. */
const OTHER_TIMES = new RegExp(
  String.raw`\b(weeks?|weekend|fortnight|months?|quarter|years?|days|ago|tomorrow|since|day (before|after)|previous|christmas|easter|in may|(?!may)${MONTH}|(in|of|for) 20\d\d|\d\d?(st|nd|rd|th)|\d+/\d+|\d+[.-]\d+[.-]\d+)\b`,
);

/** The day that the question names, or else the usual one. undefined for several, or for one that cannot be read. */
export function dateAskedAbout(question: string, today: string, usual: string): string | undefined {
  let rest = question.toLowerCase();
  if (/\bnext \w+day\b/.test(rest)) return undefined;
  const dates = new Set<string | undefined>();
  for (const [pattern, read] of WAYS) {
    const way = new RegExp(String.raw`\b(?:${pattern})\b`, "g");
    for (const [, ...parts] of rest.matchAll(way)) dates.add(read(parts, today));
    rest = rest.replace(way, " ");
  }
  if (dates.size > 1 || OTHER_TIMES.test(rest)) return undefined;
  const [date] = dates.size === 0 ? [usual] : dates;
  return date !== undefined && isDate(date) ? date : undefined;
}

export function namesTime(word: string): boolean {
  return new RegExp(`^(${MONTH}|\\w+day)$`).test(word);
}

/** Without a year, the latest such day. */
function onCalendar(day = "", month = "", year: string | undefined, today: string): string {
  const number = MONTHS.findIndex((name) => name.startsWith(month)) + 1;
  const inYear = (given: string | number): string =>
    `${given}-${String(number).padStart(2, "0")}-${day.padStart(2, "0")}`;
  if (year !== undefined) return inYear(year);
  const thisYear = Number(today.slice(0, 4));
  return inYear(inYear(thisYear) <= today ? thisYear : thisYear - 1);
}
