import { localTime } from "../../../kernel/dates.ts";

/** Also bounds the search for the stays that cover a night, so it may be raised but never lowered. */
export const MAX_NIGHTS = 30;
export const MAX_ADULTS = 20;
export const MAX_CHILDREN = 20;

export interface StayDates {
  readonly checkIn: string;
  readonly checkOut: string;
}

export function isPast(date: string, hotel: { timeZone: string }, now: string): boolean {
  return date < localTime(now, hotel.timeZone).date;
}

/** An origin's time zone is not known, so the selling hotel's clock decides. */
export function hasDeparted(
  journey: { date: string; departs: string },
  hotel: { timeZone: string },
  now: string,
): boolean {
  const { date, time } = localTime(now, hotel.timeZone);
  return `${journey.date} ${journey.departs}` <= `${date} ${time}`;
}
