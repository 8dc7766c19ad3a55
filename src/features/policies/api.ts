import { Hono } from "hono";
import type { ApiEnv } from "../../engine/api.ts";
import { refuseLargeBody } from "./body-limit.ts";
import { addPolicy } from "./operations/add.ts";

/** The body is the file itself, and the query says what it is. */
export const policiesApi: Hono<ApiEnv> = new Hono<ApiEnv>().post("/groups/:group/policies", async (c) => {
  await refuseLargeBody(c);
  const bytes = new Uint8Array(await c.req.arrayBuffer());
  return c.json(await addPolicy(c.var.requester, c.req.query(), bytes), 201);
});
