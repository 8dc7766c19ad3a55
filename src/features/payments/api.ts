import { Hono } from "hono";
import { z } from "zod";
import { type ApiEnv, bodyOf } from "../../engine/api.ts";
import { connectStripe } from "./operations.ts";

export const paymentsApi: Hono<ApiEnv> = new Hono<ApiEnv>().put(
  "/groups/:group/payments/:property",
  async (c) => {
    const args = { ...(await bodyOf(c, z.looseObject({}))), property: c.req.param("property") };
    return c.json(await connectStripe(c.var.requester, args));
  },
);
