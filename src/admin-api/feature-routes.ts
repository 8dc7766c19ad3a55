import { type Context, Hono } from "hono";
import { type ApiEnv, jsonBody } from "../engine/api.ts";
import type { Feature } from "../engine/feature.ts";
import { type Operation, perform } from "../engine/pipeline/operation.ts";
import { toRefusal } from "../engine/pipeline/recorded.ts";
import { HTTP_STATUS, invalid } from "../kernel/refusal.ts";

/** A feature's part of the admin API: a route for each operation that declares one, and its own routes. */
export function routesOf({ operations = [], api }: Feature): Hono<ApiEnv> {
  const routes = new Hono<ApiEnv>();
  for (const operation of operations) {
    const [method, path] = operation.route?.split(" ") ?? [];
    if (!method || !path) throw new Error(`${operation.name} has no route.`);
    routes.on(method, `/groups/:group${path === "/" ? "" : path}`, async (c) => {
      const result = await perform(c.var.requester, operation, await inputOf(c, operation));
      return c.json(result, operation.status);
    });
  }
  return api ? routes.route("/", api) : routes;
}

async function inputOf(c: Context<ApiEnv>, { input }: Operation): Promise<unknown> {
  const { group, ...params } = c.req.param();
  const others = Object.keys(input.shape).filter((name) => !(name in params));
  if (others.length === 0) return params;
  if (c.req.method === "GET")
    return { ...Object.fromEntries(others.map((name) => [name, c.req.query(name)])), ...params };

  const body = await jsonBody(c);
  if (typeof body !== "object" || body === null || Array.isArray(body)) return body;
  const twice = Object.keys(params).find((name) => name in body);
  if (twice !== undefined) throw invalid`Unknown argument: ${twice}. Leave it out.`;
  return { ...body, ...params };
}

export function errorResponse(error: unknown): Response {
  const { code, message } = toRefusal(error);
  return Response.json({ error: { code, message } }, { status: HTTP_STATUS[code] });
}
