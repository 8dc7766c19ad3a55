import { z } from "zod";
import { invalid } from "./refusal.ts";

export const DEFAULT_PAGE_SIZE = 20;
export const MAX_PAGE_SIZE = 100;
/** Counting stops here, so that a page costs the same however long the list is. */
export const MAX_COUNTED = 10_000;

export interface PageRequest {
  readonly limit: number;
  readonly cursor?: string | undefined;
}

export interface Page<Item> {
  readonly items: readonly Item[];
  readonly nextCursor: string | null;
  readonly totalCount: number;
  /** True when there may be more than `totalCount`. */
  readonly countStopped: boolean;
}

/** The sort key of the last item on a page. It narrows a scoped query, so a forged one reveals nothing. */
export type Position = readonly (string | number)[];

const positionSchema = z.array(z.union([z.string(), z.number()]));

export function encodeCursor(position: Position): string {
  return Buffer.from(JSON.stringify(position)).toString("base64url");
}

export function decodeCursor(cursor: string, length: number): Position {
  try {
    return positionSchema.length(length).parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch {
    throw invalid`The cursor is not one that this list gave out. Start again without it.`;
  }
}

/** Pages a short list that is already in memory. */
export function pageOfList<Item>(all: readonly Item[], { limit, cursor }: PageRequest): Page<Item> {
  const start = cursor === undefined ? 0 : Math.max(0, Number(decodeCursor(cursor, 1)[0]) || 0);
  const end = start + limit;
  return {
    items: all.slice(start, end),
    nextCursor: end < all.length ? encodeCursor([end]) : null,
    totalCount: all.length,
    countStopped: false,
  };
}
