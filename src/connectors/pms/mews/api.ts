// Mews's Connector API: every call is a POST with the tokens in its body, and every list is paged by cursor.

import { z } from "zod";
import { DAY_MS } from "../../../kernel/dates.ts";
import { ask, PmsFailure } from "../http.ts";
import type { PmsConfig } from "../pms.ts";

const PREFIX = "/api/connector/v1";
/** The most rows in a page, and the most ids in a filter. */
const PAGE_SIZE = 1000;
/** Mews takes three months at most, and the shortest three have 89 days. */
export const MAX_INTERVAL_MS = 88 * DAY_MS;

export type Body = Readonly<Record<string, unknown>>;
export type Interval = { readonly StartUtc: string; readonly EndUtc: string };

/** An operation that lists, the key of its rows in the answer, and what is read of each. */
export interface List<Row> {
  readonly operation: string;
  readonly key: string;
  readonly row: z.ZodType<Row>;
}

const errorBody = z.object({ Message: z.string() });

export function call<Schema extends z.ZodType>(
  config: PmsConfig,
  operation: string,
  body: Body,
  answer: Schema,
): Promise<z.output<Schema>> {
  const { client_token = "", access_token = "" } = config.credentials;
  const base = config.baseUrl.replace(/\/+$/, "");
  return ask({
    url: `${base.endsWith(PREFIX) ? base : base + PREFIX}/${operation}`,
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({
      ClientToken: client_token,
      AccessToken: access_token,
      Client: "hotel-tools-mcp",
      ...body,
    }),
    answer,
    reasonIn: (error) => errorBody.safeParse(error).data?.Message,
    // 403 is a rule of the hotel's, and 409 is data that changed under the call.
    kinds: { 403: "refused", 409: "busy" },
    secrets: [client_token, access_token].filter(Boolean),
  });
}

/** `next` is null on the last page. */
export async function readPage<Row>(
  config: PmsConfig,
  { operation, key, row }: List<Row>,
  filter: Body,
  cursor: string | null,
  size = PAGE_SIZE,
): Promise<{ rows: Row[]; next: string | null }> {
  const answer = await call(
    config,
    operation,
    // Guests and companies belong to a chain, and the rest to a hotel.
    {
      ...("ChainIds" in filter ? {} : { EnterpriseIds: [config.hotelCode] }),
      ...filter,
      Limitation: { Count: size, Cursor: cursor ?? undefined },
    },
    z.object({ [key]: z.array(row), Cursor: z.string().nullish() }),
  );
  const rows = answer[key] as Row[];
  const next = rows.length < size ? null : (answer.Cursor as string | undefined) || null;
  if (next !== null && next === cursor) throw new PmsFailure("unknown", "Mews gave the same page twice.");
  return { rows, next };
}

export async function readAll<Row>(config: PmsConfig, list: List<Row>, filter: Body): Promise<Row[]> {
  const all: Row[] = [];
  let cursor: string | null = null;
  do {
    const page: { rows: Row[]; next: string | null } = await readPage(config, list, filter, cursor);
    all.push(...page.rows);
    cursor = page.next;
  } while (cursor !== null);
  return all;
}

/** Asks nothing if there are no ids, since an empty filter could mean every row. */
export async function readByIds<Row>(
  config: PmsConfig,
  list: List<Row>,
  name: string,
  ids: readonly (string | null | undefined)[],
  filter: Body = {},
): Promise<Row[]> {
  const wanted = distinct(ids);
  const pages: Row[][] = [];
  for (let at = 0; at < wanted.length; at += PAGE_SIZE)
    pages.push(await readAll(config, list, { ...filter, [name]: wanted.slice(at, at + PAGE_SIZE) }));
  return pages.flat();
}

export function distinct(ids: readonly (string | null | undefined)[]): string[] {
  return [...new Set(ids.flatMap((id) => id || []))];
}

/** null where Mews does not offer the operation. */
export function ifOffered<Result>(reading: Promise<Result>): Promise<Result | null> {
  return reading.catch((error: unknown) => {
    if (error instanceof PmsFailure && error.status === 404) return null;
    throw error;
  });
}

/** In whole seconds, as Mews keeps time. */
export function interval(startMs: number, endMs: number): Interval {
  const utc = (ms: number): string => `${new Date(ms).toISOString().slice(0, 19)}Z`;
  return { StartUtc: utc(startMs), EndUtc: utc(endMs) };
}

/** Cuts a time into spans that a filter takes. */
export function spans(startMs: number, endMs: number): [number, number][] {
  return Array.from({ length: Math.ceil((endMs - startMs) / MAX_INTERVAL_MS) }, (_, index) => {
    const start = startMs + index * MAX_INTERVAL_MS;
    return [start, Math.min(start + MAX_INTERVAL_MS, endMs)];
  });
}
