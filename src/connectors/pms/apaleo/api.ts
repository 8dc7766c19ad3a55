// Requests to Apaleo: its token, its lists and its amounts.

import { z } from "zod";
import { toMinor } from "../../../kernel/amounts.ts";
import { ask, PmsFailure, type PmsRequest, withToken } from "../http.ts";
import type { PmsConfig } from "../pms.ts";

export type Query = Readonly<Record<string, string>>;

const TOKEN_URL = "https://identity.apaleo.com/connect/token";
const PAGE_SIZE = 200;
const MAX_PAGES = 200;

const errorBody = z.object({ messages: z.array(z.string()) });

export function call<Schema extends z.ZodType>(
  { baseUrl, tokenUrl, credentials }: PmsConfig,
  path: string,
  request: Omit<PmsRequest<Schema>, "url">,
): Promise<z.output<Schema>> {
  const { client_id = "", client_secret = "" } = credentials;
  const root = baseUrl.replace(/(\/(booking|finance|inventory)\/v1)?\/*$/, "");
  const basic = btoa(String.fromCharCode(...new TextEncoder().encode(`${client_id}:${client_secret}`)));
  const grant = {
    url: tokenUrl ?? TOKEN_URL,
    headers: { Authorization: `Basic ${basic}`, "Content-Type": "application/x-www-form-urlencoded" },
    body: "grant_type=client_credentials",
  };
  return withToken(grant, (token) =>
    ask({
      ...request,
      url: root + path,
      headers: { ...request.headers, Authorization: `Bearer ${token}`, Accept: "application/json" },
      reasonIn: (body) => errorBody.safeParse(body).data?.messages.join(" "),
      secrets: [token, client_secret],
    }),
  );
}

const PATHS = {
  properties: "/inventory/v1/properties",
  reservations: "/booking/v1/reservations",
  folios: "/finance/v1/folios",
};
type List = keyof typeof PATHS;

/** `count` is that of all pages. A page with no rows has no body. */
export async function readPage<Row>(
  config: PmsConfig,
  list: List,
  row: z.ZodType<Row>,
  query: Query,
  page: number,
): Promise<{ rows: Row[]; count: number | undefined }> {
  const search = new URLSearchParams({ ...query, pageNumber: String(page), pageSize: String(PAGE_SIZE) });
  const rowsIn = z.object({ [list]: z.array(row) }).transform((body) => ({ rows: body[list] as Row[] }));
  const answer = rowsIn.and(z.object({ count: z.number().optional() })).optional();
  const { rows = [], count } = (await call(config, `${PATHS[list]}?${search}`, { answer })) ?? {};
  return { rows, count };
}

export async function readAll<Row>(
  config: PmsConfig,
  list: List,
  row: z.ZodType<Row>,
  query: Query,
): Promise<Row[]> {
  const all: Row[] = [];
  for (let page = 1; page <= MAX_PAGES; page++) {
    const { rows, count } = await readPage(config, list, row, query, page);
    all.push(...rows);
    if (count === undefined ? rows.length < PAGE_SIZE : rows.length === 0 || all.length >= count) return all;
  }
  throw new PmsFailure("unknown", `Apaleo's list of ${list} did not end after ${MAX_PAGES} pages.`);
}

/** The server does not offer this path or filter. */
export function isNotOffered(error: unknown): boolean {
  return error instanceof PmsFailure && [400, 404, 422].includes(error.status ?? 0);
}

/** Apaleo refuses fractions of a second. */
export function wholeSeconds(instant: string): string {
  return `${new Date(instant).toISOString().slice(0, 19)}Z`;
}

export const instant = z.iso.datetime({ offset: true }).transform((text) => new Date(text).toISOString());

const currencyCode = z.string().nullish();

/** A taxed amount is a `grossAmount`, and any other an `amount`. */
export const amount = z.union([
  z.object({ grossAmount: z.number(), currency: currencyCode }),
  z
    .object({ amount: z.number(), currency: currencyCode })
    .transform(({ amount, currency }) => ({ grossAmount: amount, currency })),
]);

export function minorOf(value: z.output<typeof amount>, currency: string, sign: 1 | -1 = 1): number {
  if ((value.currency ?? currency) !== currency) throw new Error("The amount is in another currency.");
  return toMinor(sign * value.grossAmount, currency);
}
