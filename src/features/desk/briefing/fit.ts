// Cuts a briefing to what an assistant reads in one go. Long texts give way first, and arrivals last.

import type { MarkedText } from "../../../engine/guard/marks.ts";
import type { DayValues, StayValues, WaitingValues } from "./fields.ts";

interface Cut {
  readonly characters: number;
  readonly arrivals: number;
  readonly departures: number;
  readonly waiting: number;
}

// biome-ignore format: a row for each try, each for one hotel
const CUTS: readonly Cut[] = [
  { characters: 600, arrivals: 100, departures: 100, waiting: 20 },
  { characters: 200, arrivals: 60, departures: 40, waiting: 10 },
  { characters: 160, arrivals: 45, departures: 20, waiting: 6 },
  { characters: 160, arrivals: 30, departures: 10, waiting: 4 },
  { characters: 100, arrivals: 30, departures: 5, waiting: 2 },
  { characters: 50, arrivals: 30, departures: 2, waiting: 1 },
  { characters: 120, arrivals: 15, departures: 4, waiting: 2 },
  { characters: 120, arrivals: 8, departures: 3, waiting: 2 },
  { characters: 80, arrivals: 3, departures: 1, waiting: 1 },
];
const COUNTS_ONLY: Cut = { characters: 0, arrivals: 0, departures: 0, waiting: 0 };

export function fitDays(
  days: readonly DayValues[],
  fits: (days: readonly DayValues[]) => boolean,
): DayValues[] {
  const cut = CUTS.find((candidate) => fits(days.map((day) => cutDay(day, candidate)))) ?? COUNTS_ONLY;
  return days.map((day) => cutDay(day, cut));
}

/** Whether the day has more than it shows. */
export function isCut({ counts, arrivals, departures, waiting, needs_you }: DayValues): boolean {
  const requests = new Set([...waiting, ...needs_you].map(({ request_id }) => request_id));
  return (
    arrivals.length < counts.arrivals ||
    departures.length < counts.departures ||
    requests.size < counts.waiting
  );
}

export function hasCutText({ arrivals, departures }: DayValues): boolean {
  return [...arrivals, ...departures].some(({ special }) => special.some(({ text }) => text.endsWith("…")));
}

function cutDay(day: DayValues, { characters, ...most }: Cut): DayValues {
  const stay = (row: StayValues): StayValues => ({
    ...row,
    special: row.special.map((text) => excerpt(text, characters)),
  });
  const request = (row: WaitingValues): WaitingValues => ({
    ...row,
    details: excerpt(row.details, characters),
  });
  const waiting = day.waiting.slice(0, most.waiting).map(request);
  return {
    ...day,
    arrivals: day.arrivals.slice(0, most.arrivals).map(stay),
    departures: day.departures.slice(0, most.departures).map(stay),
    waiting,
    needs_you: day.needs_you.slice(0, most.waiting).map(request),
  };
}

/** It keeps the marks of the whole text, so that half an instruction is still removed. */
function excerpt({ text, spans }: MarkedText, characters: number): MarkedText {
  if (text.length <= characters) return { text, spans };
  const kept = spans
    .filter(({ start }) => start < characters)
    .map((span) => ({ ...span, end: Math.min(span.end, characters) }));
  return { text: `${text.slice(0, characters).toWellFormed()}…`, spans: kept };
}
