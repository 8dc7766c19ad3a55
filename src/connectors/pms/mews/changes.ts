// The first load and the poll. A pass is a list of searches, and a step reads one page of the first.

import { z } from "zod";
import { DAY_MS, localTime, MINUTE_MS, SECOND_MS } from "../../../kernel/dates.ts";
import { sha256 } from "../../../kernel/hashing.ts";
import { parseJson } from "../../../kernel/json.ts";
import { PmsFailure } from "../http.ts";
import type { PmsConfig, StayPage, StayWindow } from "../pms.ts";
import { interval, readPage, spans } from "./api.ts";
import { RESERVATIONS, type Reservation } from "./lists.ts";
import { readReservations, toStays } from "./stays.ts";

/** Covers a change that Mews shows late, and a clock that differs from ours. */
const OVERLAP_MS = 2 * MINUTE_MS;
/** Keeps the position to a few KB. */
const MAX_SEEN = 150;
/** One short of a full page, so that a look-up of one row for each stay needs no second request. */
const STAYS_A_STEP = 999;
const HISTORY_MS = 730 * DAY_MS;

const search = z.object({
  /** `dates` and `history` both load the window: by the stay's dates, or by when it last changed. */
  by: z.enum(["changes", "dates", "history"]),
  span: z.tuple([z.number(), z.number()]),
});
type Search = z.output<typeof search>;

const positionSchema = z.object({
  /** Where the next poll starts. */
  since: z.number(),
  /** The end of the window that is loaded, or being loaded. */
  to: z.string(),
  startedAt: z.number(),
  searches: z.array(search),
  cursor: z.string().nullable(),
  /** The time and fingerprint of each row that was given and that the next poll will meet again. */
  seen: z.array(z.tuple([z.number(), z.string()])),
});
type Position = z.output<typeof positionSchema>;

export async function readStays(
  config: PmsConfig,
  from: string | null,
  window: StayWindow,
): Promise<StayPage> {
  const now = Math.floor(Date.now() / SECOND_MS) * SECOND_MS;
  const kept = positionSchema.safeParse(parseJson(from ?? "null")).data;
  const position = kept?.searches.length ? kept : startPass(kept, window, now);
  const [current, ...rest] = position.searches as [Search, ...Search[]];

  let page: { rows: unknown[]; next: string | null };
  try {
    const filter = { [current.by === "dates" ? "CollidingUtc" : "UpdatedUtc"]: interval(...current.span) };
    page = await readPage(config, RESERVATIONS, filter, position.cursor, STAYS_A_STEP);
  } catch (error) {
    if (!(error instanceof PmsFailure && error.status === 400 && current.by === "dates" && !position.cursor))
      throw error;
    // Where the search by dates is refused, the same stays are found by when they last changed.
    const searches = searchesBy("history", now - HISTORY_MS, now + OVERLAP_MS);
    return { stays: [], unreadable: [], position: JSON.stringify({ ...position, searches }), hasMore: true };
  }

  const read = readReservations(page.rows);
  const known = new Set(position.seen.map(([, print]) => print));
  const isInWindow = (row: Reservation): boolean =>
    localTime(row.ScheduledEndUtc, config.timeZone).date >= window.from &&
    localTime(row.ScheduledStartUtc, config.timeZone).date <= window.to;
  // A change is given wherever the stay now lies, since it may have moved out of the window.
  const fresh = read.good.filter((row) =>
    current.by === "changes" ? !known.has(fingerprint(row)) : isInWindow(row),
  );
  const { good, unreadable } = await toStays(config, fresh);

  const searches = page.next === null ? rest : position.searches;
  const next = remember({ ...position, searches, cursor: page.next }, fresh, now);
  return {
    stays: good,
    unreadable: [...read.unreadable, ...unreadable],
    position: JSON.stringify(next),
    hasMore: searches.length > 0,
  };
}

function startPass(last: Position | undefined, window: StayWindow, now: number): Position {
  // A day more at each end covers every time zone.
  const dates = (from: string): Search[] =>
    searchesBy("dates", Date.parse(from) - DAY_MS, Date.parse(window.to) + 2 * DAY_MS);
  const searches = last
    ? [
        ...searchesBy("changes", Math.min(last.since, now), now + OVERLAP_MS),
        ...(window.to > last.to ? dates(last.to) : []),
      ]
    : dates(window.from);
  const since = Math.max(last?.since ?? 0, now - OVERLAP_MS);
  return { since, to: window.to, startedAt: now, searches, cursor: null, seen: last?.seen ?? [] };
}

function searchesBy(by: Search["by"], startMs: number, endMs: number): Search[] {
  return spans(startMs, endMs).map((span) => ({ by, span }));
}

function remember(position: Position, rows: readonly Reservation[], now: number): Position {
  const added = rows
    .map((row): [number, Reservation] => [Date.parse(row.UpdatedUtc), row])
    // Mews keeps whole seconds, so a row of this second could change again and look the same.
    .filter(([time]) => time >= position.since && (time < now || time % SECOND_MS !== 0))
    .map(([time, row]): [number, string] => [time, fingerprint(row)]);
  const isOver = position.searches.length === 0;
  const seen = [...position.seen, ...added]
    .filter(([time]) => !isOver || time >= position.since)
    .sort(([a], [b]) => b - a);
  // When more rows changed than can be remembered, the overlap gives way, but never beyond the start of this pass.
  const forgotten = seen[MAX_SEEN]?.[0] ?? 0;
  const since = Math.max(position.since, Math.min(forgotten + SECOND_MS, position.startedAt));
  return { ...position, since, seen: seen.slice(0, MAX_SEEN) };
}

function fingerprint(row: Reservation): string {
  return sha256(JSON.stringify(row)).slice(0, 10);
}
