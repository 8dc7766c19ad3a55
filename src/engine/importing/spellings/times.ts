// The ways people and programs write a moment. It is kept to the minute, since a spreadsheet drops the seconds.
import { instantIn, MINUTE_MS } from "../../../kernel/dates.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { type DateOrder, readDate, splitTime } from "./dates.ts";
import { zoneNamed } from "./zones.ts";

export interface Moment {
  readonly date: string;
  /** "23:47", where the text has a time. */
  readonly time: string | undefined;
  /** As written, in lower case: "z", "+02:00", "cest". Empty where the text names none. */
  readonly zone: string;
}

const CLOCK = /(\d\d?)[:h](\d\d)(?::\d\d(?:[.,]\d+)?)? ?(?:([ap])\.?m\.?|uhr)? ?(.*)$/;
const SERIAL_FRACTION = /^\d{5}[.,](\d+)$/;
const COMPACT_CLOCK = /^\d{8}t?(\d\d)(\d\d)\d\d(z?)$/;
const SECONDS_A_DAY = 86_400;

export function readMoment(text: string, order: DateOrder | undefined): Moment {
  const date = readDate(text, order);
  const { day, time } = splitTime(text);
  const [, hours, minutes = "", half, zone = ""] = CLOCK.exec(time) ?? [];
  if (hours !== undefined)
    return { date, time: clockOf(hourOfDay(Number(hours), half), Number(minutes)), zone };
  const [, hour, minute, utc = ""] = COMPACT_CLOCK.exec(day) ?? [];
  if (hour !== undefined) return { date, time: clockOf(Number(hour), Number(minute)), zone: utc };
  const [, fraction] = SERIAL_FRACTION.exec(day) ?? [];
  return { date, time: fraction && clockOfFraction(Number(`0.${fraction}`)), zone: "" };
}

/** The instant at which a clock in that zone shows this. The zone is an offset, an abbreviation or a name. */
export function instantAt(date: string, time: string, zone: string, hotelZone?: string): string {
  const found = zoneNamed(zone, hotelZone);
  if (found === undefined) {
    throw invalid`the time zone is unknown or unclear; write an offset like +02:00, or a name like Europe/Lisbon`;
  }
  if (typeof found === "string") return instantIn(date, time, found);
  return new Date(Date.parse(`${date}T${time}:00Z`) - found * MINUTE_MS).toISOString();
}

function hourOfDay(hour: number, half: string | undefined): number {
  if (half === undefined) return hour;
  if (hour > 12) throw invalid`not a time of day`;
  return (hour % 12) + (half === "p" ? 12 : 0);
}

function clockOfFraction(fraction: number): string {
  const seconds = Math.min(Math.round(fraction * SECONDS_A_DAY), SECONDS_A_DAY - 1);
  return clockOf(Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60);
}

function clockOf(hour: number, minute: number): string {
  if (hour > 23 || minute > 59) throw invalid`not a time of day`;
  return [hour, minute].map((part) => String(part).padStart(2, "0")).join(":");
}

/** "14:00" for "2 pm", "14h00" or "14:00:00". undefined for anything else. */
export function timeOfDay(text: string): string | undefined {
  const [, hours, minutes, half] =
    /^(\d\d?)(?:[:h.](\d\d)(?::\d\d)?)? ?(?:([ap])\.?m\.?|uhr)?$/.exec(text.toLowerCase()) ?? [];
  const isTime =
    (minutes ?? half) !== undefined && Number(hours) < (half ? 13 : 24) && Number(minutes ?? 0) < 60;
  return isTime ? clockOf(hourOfDay(Number(hours), half), Number(minutes ?? 0)) : undefined;
}
