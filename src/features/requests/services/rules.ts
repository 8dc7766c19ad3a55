// Whether a service can be given. What is impossible is refused, and what we cannot be sure of is a warning.

import { DAY_MS, datesEndingOn, daysBetween, later, laterOf, weekdayOf } from "../../../kernel/dates.ts";
import { conflict, invalid, notFound, Refusal } from "../../../kernel/refusal.ts";
import { joinSentences, Sentence, say } from "../../../kernel/sentence.ts";
import { plainWords } from "../../../kernel/words.ts";
import type { Activity } from "../../activities/index.ts";
import { type Booking, hasOverstayed, type Occupancy } from "../../bookings/index.ts";
import { WAIT_MS } from "../statuses.ts";

/** What a service request says beyond its words, by the names of the tool's arguments. */
export interface Particulars {
  readonly date?: string | undefined;
  readonly time?: string | undefined;
  readonly activity_id?: string | undefined;
  readonly ages?: readonly number[] | undefined;
  readonly check_in?: string | undefined;
  readonly check_out?: string | undefined;
  readonly room?: string | undefined;
}

type Stay = Pick<Booking, "status" | "checkIn" | "checkOut">;

/** For every kind but `other`, which may be about a lost scarf or an invoice long after. */
export function requireOpenStay({ status, checkOut }: Stay, today: string): void {
  if (status === "cancelled" || status === "lapsed")
    throw conflict`This booking is ${status}, so nothing can be arranged for its stay.`;
  if (status === "no_show") throw conflict`The guest did not come, so nothing can be arranged for this stay.`;
  if (status === "checked_out" || (checkOut < today && !hasOverstayed({ status, checkOut }, today)))
    throw conflict`This stay is over: it was to end on ${checkOut}.`;
}

export function requireDay(asked: Particulars, day: string, what: Sentence): void {
  if (asked.date !== undefined && asked.date !== day)
    throw invalid`This stay ${what} on ${day}, not ${asked.date}. Other dates need a date change.`;
}

export function hasArrived({ status, checkIn }: Stay, today: string): boolean {
  return status === "in_house" || checkIn < today;
}

export function requireDuringStay({ date }: Particulars, { checkIn, checkOut }: Stay, today: string): void {
  if (date === undefined) return;
  if (date < today) throw invalid`${date} is in the past. It is ${today} at the hotel.`;
  if (date < checkIn || date > checkOut)
    throw invalid`${date} is outside the stay, which is from ${checkIn} to ${checkOut}.`;
}

/** By its id or name, or else the one whose name the request's words hold. */
export function activityAskedFor(
  { activity_id }: Particulars,
  details: string,
  all: readonly Activity[],
): Activity | undefined {
  const plain = (text: string): string => ` ${plainWords(text).join(" ")} `;
  if (activity_id === undefined) {
    const [only, another] = all.filter(({ name }) => plain(details).includes(plain(name)));
    return another ? undefined : only;
  }
  const found =
    all.find(({ activityId }) => activityId === activity_id) ??
    all.find(({ activityId, name }) => [plain(activityId), plain(name)].includes(plain(activity_id)));
  if (found === undefined)
    throw notFound`This hotel has no such activity. list_activities gives each one's activity_id.`;
  return found;
}

export function judgeActivity(
  activity: Activity | undefined,
  { date, time, ages }: Particulars,
  stay: Stay,
  today: string,
): Sentence[] {
  if (activity === undefined)
    return [say`It names no activity of the programme, so days and ages were not checked.`];
  const { name, days, minAge, maxAge, startTime } = activity;
  const first = laterOf(stay.checkIn, today);
  const candidates =
    date === undefined ? datesEndingOn(stay.checkOut, daysBetween(first, stay.checkOut) + 1) : [date];
  const obstacles = [
    !candidates.some((day) => isHeldOn(activity, day)) &&
      say`${name} does not run ${date === undefined ? say`during the rest of this stay` : say`on ${date}`}. ${scheduleOf(activity)}`,
    minAge !== null && ages?.some((age) => age < minAge) && say`${name} is for ages ${minAge} and up.`,
    maxAge !== null && ages?.some((age) => age > maxAge) && say`${name} is for ages up to ${maxAge}.`,
  ].filter(isSentence);
  if (obstacles.length > 0) throw new Refusal("invalid", joinSentences(obstacles));
  return [
    date === undefined && days !== null && say`No date was given. ${scheduleOf(activity)}`,
    ages === undefined &&
      (minAge ?? maxAge) !== null &&
      say`${name} has an age limit, and no ages were given.`,
    time !== undefined &&
      startTime !== null &&
      time !== startTime &&
      say`${name} starts at ${startTime}, not ${time}.`,
  ].filter(isSentence);
}

function isHeldOn({ days, firstDate, lastDate }: Activity, date: string): boolean {
  return (
    (days?.includes(weekdayOf(date)) ?? true) && (firstDate ?? date) <= date && date <= (lastDate ?? date)
  );
}

function scheduleOf({ days, firstDate, lastDate }: Activity): Sentence {
  const parts = [
    days ? say`on ${days.join(", ")}` : say`daily`,
    firstDate && say`from ${firstDate}`,
    lastDate && say`until ${lastDate}`,
  ];
  return say`It runs ${joinSentences(parts.filter(isSentence))}.`;
}

/** The dates that the stay would have. */
export function changedDates({ check_in, check_out }: Particulars, stay: Stay, today: string): Occupancy {
  const dates = { checkIn: check_in ?? stay.checkIn, checkOut: check_out ?? stay.checkOut };
  const movesArrival = dates.checkIn !== stay.checkIn;
  if (dates.checkOut <= dates.checkIn)
    throw invalid`The stay would end on ${dates.checkOut}, which is not after its arrival on ${dates.checkIn}.`;
  if (movesArrival && stay.status === "in_house")
    throw conflict`The guest has arrived, so only the departure can change.`;
  if (dates.checkOut < today || (movesArrival && dates.checkIn < today))
    throw invalid`That is in the past. It is ${today} at the hotel.`;
  if (!movesArrival && dates.checkOut === stay.checkOut) throw invalid`The stay already has those dates.`;
  return dates;
}

/** The first night that the new dates add and that another stay has. */
export function firstClash(
  wanted: Occupancy,
  stay: Occupancy,
  others: readonly Occupancy[],
): string | undefined {
  const clashes = others.flatMap((other) => {
    const from = laterOf(other.checkIn, wanted.checkIn);
    const night = stay.checkIn <= from && from < stay.checkOut ? stay.checkOut : from;
    return night < other.checkOut && night < wanted.checkOut ? night : [];
  });
  return clashes.sort()[0];
}

/** A request waits a week, or until its stay is over if that is later. */
export function waitsUntil({ checkOut }: Stay, now: string): string {
  return laterOf(later(now, WAIT_MS), later(checkOut, 2 * DAY_MS));
}

function isSentence(value: unknown): value is Sentence {
  return value instanceof Sentence;
}

export function describeParticulars({
  date,
  time,
  activity_id,
  ages,
  check_in,
  check_out,
  room,
}: Particulars): Sentence {
  const parts = [
    activity_id && say`activity ${activity_id}`,
    date && say`on ${date}`,
    time && say`at ${time}`,
    ages && say`ages ${ages.join(", ")}`,
    check_in && say`arriving ${check_in}`,
    check_out && say`leaving ${check_out}`,
    room && say`room ${room}`,
  ];
  return joinSentences(parts.filter(isSentence), "; ");
}
