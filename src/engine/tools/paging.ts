import { z } from "zod";
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE, type Page } from "../../kernel/paging.ts";
import { everyone, flag, integer, nullable, type Shape, type ValuesOf } from "./shapes.ts";

export const limitArgument = z.number().int().min(1).max(MAX_PAGE_SIZE);

export const pageArguments = {
  limit: limitArgument.default(DEFAULT_PAGE_SIZE),
  cursor: z.string().min(1).max(2000).optional().describe("next_cursor of the page before."),
};

/** For what the server makes in base64: a cursor, an offer id. The guard is for words, and must not break one. */
export const opaque: Shape<string, string> = { schema: () => ({ type: "string" }), view: (value) => value };

export const pageFields = {
  next_cursor: everyone(nullable(opaque), "null on the last page."),
  total_count: everyone(integer),
  total_count_capped: everyone(flag, "True when counting stopped, and there are more than total_count."),
};

export function pageValues(page: Page<unknown>): ValuesOf<typeof pageFields> {
  return {
    next_cursor: page.nextCursor,
    total_count: page.totalCount,
    total_count_capped: page.countStopped,
  };
}
