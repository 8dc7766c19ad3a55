// A date is "YYYY-MM-DD" in a hotel's zone. An instant is an ISO 8601 string in UTC. Both sort as text.

export const SECOND_MS = 1000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

export const WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"] as const;
export type Weekday = (typeof WEEKDAYS)[number];

export function isDate(text: string): boolean {
  const time = /^\d{4}-\d{2}-\d{2}$/.test(text) ? Date.parse(text) : Number.NaN;
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(text);
}

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

export function daysBetween(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS;
}

/** "2026-03" */
export function monthOf(date: string): string {
  return date.slice(0, 7);
}

export function dayOfMonth(date: string): number {
  return Number(date.slice(8));
}

export function daysInMonthOf(date: string): number {
  const last = new Date(date);
  last.setUTCMonth(last.getUTCMonth() + 1, 0);
  return last.getUTCDate();
}

/** Oldest first. */
export function datesEndingOn(last: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => addDays(last, index + 1 - count));
}

export function weekdayOf(date: string): Weekday {
  return WEEKDAYS[new Date(date).getUTCDay()] as Weekday;
}

export function earlierOf(one: string, other: string): string {
  return [one, other].sort()[0] as string;
}

export function laterOf(one: string, other: string): string {
  return [one, other].sort()[1] as string;
}

export function later(instant: string, milliseconds: number): string {
  return new Date(Date.parse(instant) + milliseconds).toISOString();
}

export function hasExpired({ expiresAt }: { expiresAt: string | null }): boolean {
  return expiresAt !== null && Date.parse(expiresAt) <= Date.now();
}

const clocks = new Map<string, Intl.DateTimeFormat>();

function clockIn(timeZone: string): Intl.DateTimeFormat {
  // Swedish writes "2026-03-14 09:30", the order wanted here.
  const clock =
    clocks.get(timeZone) ??
    new Intl.DateTimeFormat("sv-SE", { timeZone, dateStyle: "short", timeStyle: "short" });
  clocks.set(timeZone, clock);
  return clock;
}

export function isTimeZone(name: string): boolean {
  try {
    clockIn(name);
    return /^[A-Za-z]/.test(name);
  } catch {
    return false;
  }
}

/** What a clock on the wall shows in that zone: "2026-03-14" and "09:30". */
export function localTime(instant: string, timeZone: string): { date: string; time: string } {
  const shown = clockIn(timeZone).format(Date.parse(instant));
  return { date: shown.slice(0, 10), time: shown.slice(11, 16) };
}

/** Until the night audit's cut-off, a hotel is still trading yesterday. */
export function businessDate(instant: string, hotel: { timeZone: string; dayCutoff: string }): string {
  const { date, time } = localTime(instant, hotel.timeZone);
  return time < hotel.dayCutoff ? addDays(date, -1) : date;
}

/** The instant at which a clock in that zone shows this. An hour that the clocks repeat is read as the first of the two. */
export function instantIn(date: string, time: string, zone: string): string {
  const shown = Date.parse(`${date}T${time}:00Z`);
  const before = shown - offsetMsAt(shown - DAY_MS, zone);
  const after = shown - offsetMsAt(shown + DAY_MS, zone);
  const fitting = [before, after].find((instant) => instant + offsetMsAt(instant, zone) === shown);
  return new Date(fitting ?? before).toISOString();
}

function offsetMsAt(instant: number, zone: string): number {
  const { date, time } = localTime(new Date(instant).toISOString(), zone);
  return Date.parse(`${date}T${time}:00Z`) - instant;
}
