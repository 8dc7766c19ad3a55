// Which page of reservations to read next.

import { z } from "zod";
import { addDays, later, MINUTE_MS } from "../../../kernel/dates.ts";
import { parseJson } from "../../../kernel/json.ts";
import { PmsFailure } from "../http.ts";
import type { PmsConfig, StayPage, StayWindow } from "../pms.ts";
import { isNotOffered, type Query, readPage, wholeSeconds } from "./api.ts";
import { BEGINNING, endOfChanges, staysIn } from "./stays.ts";

const OVERLAP_MS = 5 * MINUTE_MS;

/** One list being read: the stays of `dates`, or what changed since `changedFrom`, or what is in both. */
const scanSchema = z.object({
  dates: z.object({ from: z.iso.date(), to: z.iso.date() }).optional(),
  changedFrom: z.iso.datetime().optional(),
  /** Unknown until the list has been counted. */
  page: z.int().positive().optional(),
});
const positionSchema = z.object({
  /** Both hold once `scan` has ended. */
  since: z.iso.datetime(),
  loadedTo: z.iso.date(),
  scan: scanSchema.optional(),
});
type Scan = z.output<typeof scanSchema>;
type Position = z.output<typeof positionSchema>;

function resume(saved: string | null, window: StayWindow): Position & { scan: Scan } {
  const now = new Date().toISOString();
  const at = positionSchema.safeParse(parseJson(saved ?? "null")).data;
  if (!at) return { since: now, loadedTo: window.to, scan: { dates: { from: window.from, to: window.to } } };
  if (at.scan) return { ...at, scan: at.scan };
  if (at.loadedTo < window.to)
    return { ...at, loadedTo: window.to, scan: { dates: { from: at.loadedTo, to: window.to } } };
  return { ...at, since: now, scan: { changedFrom: later(at.since, -OVERLAP_MS) } };
}

function filterOf({ dates, changedFrom }: Scan): Query {
  if (dates && !changedFrom) {
    // A day more at each end covers every time zone.
    const [from, to] = [addDays(dates.from, -1), addDays(dates.to, 2)];
    return { dateFilter: "Stay", from: wholeSeconds(from), to: wholeSeconds(to) };
  }
  return { dateFilter: "Modification", from: wholeSeconds(changedFrom ?? BEGINNING), to: endOfChanges() };
}

/**
 * A list is read from its last page to its first. A reservation that changes meanwhile leaves its place, and those behind it
 * move up: towards the pages still to be read, where going forwards would skip one. The next scan finds the changed one.
 */
export async function readStays(
  config: PmsConfig,
  saved: string | null,
  window: StayWindow,
): Promise<StayPage> {
  const { scan, ...at } = resume(saved, window);
  const { dates, page } = scan;
  const stepTo = (next: Scan | undefined): StayPage => ({
    stays: [],
    unreadable: [],
    position: JSON.stringify({ ...at, scan: next }),
    hasMore: next !== undefined,
  });

  const query = { propertyIds: config.hotelCode, sort: "updated:asc", ...filterOf(scan) };
  const answer = await readPage(config, "reservations", z.unknown(), query, page ?? 1).catch(
    (error: unknown) => {
      if (scan.changedFrom || !isNotOffered(error)) throw error;
    },
  );
  if (!answer) return stepTo({ dates, changedFrom: BEGINNING });

  const { rows, count } = answer;
  if (page === undefined && rows.length > 0) {
    if (count === undefined) throw new PmsFailure("unknown", "Apaleo did not count its reservations.");
    if (count > rows.length) return stepTo({ ...scan, page: Math.ceil(count / rows.length) });
  }
  const { good, unreadable } = staysIn(rows, config);
  const stays = good.filter((stay) => !dates || (stay.checkOut >= dates.from && stay.checkIn <= dates.to));
  if (page !== undefined && page > 1) return { ...stepTo({ ...scan, page: page - 1 }), stays, unreadable };
  // A load ends with what changed while it ran.
  return { ...stepTo(dates && { changedFrom: at.since }), stays, unreadable };
}
