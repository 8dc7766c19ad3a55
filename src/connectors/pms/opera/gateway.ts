// Signs in at a customer's gateway, and calls its APIs for one hotel.

import { z } from "zod";
import { ask, PmsFailure, withToken } from "../http.ts";
import type { PmsConfig } from "../pms.ts";

export interface Call<Schema extends z.ZodType> {
  readonly api: "ent/config" | "rsv" | "csh";
  /** The segments after the hotel's own. */
  readonly path?: readonly string[];
  readonly query?: Readonly<Record<string, string | readonly string[]>>;
  /** Makes it a POST. */
  readonly body?: object;
  readonly answer: Schema;
}

const SCOPE = "urn:opc:hgbu:ws:__myscopes__";
const API_PREFIX = /(\/(oauth|rsv|csh|ent\/config)\/v1)?\/?$/;
const problem = z.object({
  title: z.string().optional(),
  detail: z.string().optional(),
  error_description: z.string().optional(),
});

function reasonIn(body: unknown): string | undefined {
  const said = problem.safeParse(body).data;
  return said?.detail || said?.title || said?.error_description;
}

export function call<Schema extends z.ZodType>(
  { baseUrl, tokenUrl, hotelCode, credentials }: PmsConfig,
  { api, path = [], query = {}, body, answer }: Call<Schema>,
): Promise<z.output<Schema>> {
  const { client_id = "", client_secret = "", app_key = "", enterprise_id = "" } = credentials;
  const gateway = baseUrl.replace(API_PREFIX, "");
  const basic = Buffer.from(`${client_id}:${client_secret}`).toString("base64");
  const secrets = [basic, client_secret, app_key, client_id, enterprise_id].filter(Boolean);
  const url = new URL(
    `${gateway}/${api}/v1/hotels/${[hotelCode, ...path].map(encodeURIComponent).join("/")}`,
  );
  for (const [name, values] of Object.entries(query))
    for (const value of [values].flat()) url.searchParams.append(name, value);

  const grant = {
    url: tokenUrl ?? `${gateway}/oauth/v1/tokens`,
    headers: {
      Authorization: `Basic ${basic}`,
      "Content-Type": "application/x-www-form-urlencoded",
      "x-app-key": app_key,
      enterpriseId: enterprise_id,
    },
    body: new URLSearchParams({ grant_type: "client_credentials", scope: SCOPE }).toString(),
    reasonIn,
    secrets,
  };
  return withToken(grant, (token) =>
    ask({
      url,
      headers: {
        Authorization: `Bearer ${token}`,
        Accept: "application/json",
        "x-app-key": app_key,
        "x-hotelid": hotelCode,
        ...(body && { "Content-Type": "application/json;charset=UTF-8" }),
      },
      ...(body && { method: "POST", body: JSON.stringify(body) }),
      answer,
      reasonIn,
      secrets: [token, ...secrets],
    }),
  );
}

export function isNotFound(error: unknown): boolean {
  return error instanceof PmsFailure && error.status === 404;
}

export const amount = z.object({
  amount: z.union([z.number(), z.string().regex(/^-?\d+(\.\d+)?$/)]),
  currencyCode: z.string().nullish(),
});
