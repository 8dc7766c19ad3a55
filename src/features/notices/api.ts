import { Hono } from "hono";
import type { ApiEnv } from "../../engine/api.ts";
import { testWebhook } from "./trial.ts";

export const noticesApi: Hono<ApiEnv> = new Hono<ApiEnv>().post("/groups/:group/webhook/test", async (c) =>
  c.json(await testWebhook(c.var.requester)),
);
