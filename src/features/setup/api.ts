import { Hono } from "hono";
import type { ApiEnv } from "../../engine/api.ts";
import { withHostName } from "../access/index.ts";
import { newSetUpToken, SET_UP_PATH } from "./link.ts";

export const setUpApi: Hono<ApiEnv> = new Hono<ApiEnv>().post("/set-up-link", async (c) => {
  const { settings, directory } = c.var.services;
  const { OPERATOR_KEY, DEPLOYMENT, BASE_URL } = settings;
  const isNeeded = DEPLOYMENT !== "demo" && (await directory.groups()).length === 0;
  if (!isNeeded || OPERATOR_KEY === undefined) return c.json({ url: null });
  return c.json({
    url: withHostName(`${BASE_URL}${SET_UP_PATH}/${newSetUpToken(OPERATOR_KEY, Date.now())}`),
  });
});
