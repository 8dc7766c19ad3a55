// Pages through the stays of a window. OPERA gives no rows past an offset of 1,000, so a long list is cut by arrival date.

import { z } from "zod";
import { addDays, daysBetween } from "../../../kernel/dates.ts";
import type { PmsConfig } from "../pms.ts";
import { type Found, search } from "./stays.ts";

export const cursorSchema = z.object({
  /** The first departure. It is kept for the whole sweep, since a new day would shift the offsets. */
  leaving: z.string(),
  /** The arrivals being read. null is the window's own end. */
  from: z.string().nullable(),
  to: z.string().nullable(),
  offset: z.number(),
  /** False once the gateway has been seen to ignore `from`. */
  canCut: z.boolean(),
});
export type Cursor = z.infer<typeof cursorSchema>;

const MAX_OFFSET = 1000;
const ROWS_IN_A_CUT = 900;
/** Pages overlap, because a row that leaves the list moves the later ones up. */
const OVERLAP = 0.05;

export function firstCursor(leaving: string): Cursor {
  return { leaving, from: null, to: null, offset: 0, canCut: true };
}

/** One request. `next` is null at the end. */
export async function readPage(
  config: PmsConfig,
  cursor: Cursor,
  lastArrival: string,
): Promise<Pick<Found, "stays" | "unreadable"> & { next: Cursor | null }> {
  const found = await search(config, {
    departureStartDate: cursor.leaving,
    ...(cursor.from && { arrivalStartDate: cursor.from }),
    arrivalEndDate: cursor.to ?? lastArrival,
    offset: String(cursor.offset),
  });
  const isCutOff = cursor.offset > MAX_OFFSET && found.stays.length + found.unreadable.length === 0;
  return {
    stays: found.stays,
    unreadable: isCutOff ? ["?"] : found.unreadable,
    next: cursorAfter(cursor, found, lastArrival),
  };
}

function cursorAfter(cursor: Cursor, found: Found, lastArrival: string): Cursor | null {
  const { leaving, from, to, offset, canCut } = cursor;
  if (from && found.stays.some(({ checkIn }) => checkIn < from))
    return { ...firstCursor(leaving), canCut: false };

  const rows = found.stays.length + found.unreadable.length;
  const days = daysBetween(from ?? leaving, to ?? lastArrival) + 1;
  const cut = (start: string | null, length: number): Cursor => {
    const end = addDays(start ?? leaving, Math.max(1, Math.floor(length)) - 1);
    return { ...cursor, from: start, to: end < lastArrival ? end : null, offset: 0 };
  };
  if (found.hasMore && rows > 0) {
    const next = offset + rows - Math.floor(rows * OVERLAP);
    const isTooLong = Math.max(next, found.total ?? 0) > MAX_OFFSET;
    if (!(isTooLong && canCut && days > 1)) return { ...cursor, offset: next };
    return cut(from, days * Math.min(0.5, ROWS_IN_A_CUT / (found.total ?? 1)));
  }
  if (to === null) return null;
  return cut(addDays(to, 1), days * Math.min(8, ROWS_IN_A_CUT / Math.max(1, offset + rows)));
}
