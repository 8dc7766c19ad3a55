// The ways people and programs write a moment. It is kept to the minute, since a spreadsheet drops the seconds.
import { instantIn, isTimeZone, MINUTE_MS } from "../../../kernel/dates.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { type DateOrder, readDate, splitTime } from "./dates.ts";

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
const OFFSET = /^(?:z|utc|gmt)? ?(?:([+-])(\d\d?)(?::?(\d\d))?)?$/;
const SECONDS_A_DAY = 86_400;

/** Hours east of UTC. CST and IST are left out, as each is the name of several zones. */
const ZONE_HOURS = new Map(
  Object.entries({
    ...{ wet: 0, west: 1, bst: 1, cet: 1, cest: 2, eet: 2, eest: 3, sast: 2 },
    ...{ est: -5, edt: -4, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7, hst: -10, brt: -3 },
    ...{ sgt: 8, hkt: 8, jst: 9, awst: 8, aest: 10, aedt: 11, nzst: 12, nzdt: 13 },
  }),
);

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
export function instantAt(date: string, time: string, zone: string): string {
  const shown = Date.parse(`${date}T${time}:00Z`);
  const offset = fixedOffsetMinutes(zone.toLowerCase());
  if (offset !== undefined) return new Date(shown - offset * MINUTE_MS).toISOString();
  if (!zone.includes("/") || !isTimeZone(zone)) {
    throw invalid`the time zone is unknown or unclear; write an offset like +02:00, or a name like Europe/Lisbon`;
  }
  return instantIn(date, time, zone);
}

function fixedOffsetMinutes(zone: string): number | undefined {
  const named = ZONE_HOURS.get(zone);
  if (named !== undefined) return named * 60;
  const [whole, sign, hours = "0", minutes = "0"] = OFFSET.exec(zone) ?? [];
  if (whole === undefined || Number(hours) > 14 || Number(minutes) > 59) return undefined;
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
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
