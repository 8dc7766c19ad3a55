import { Hono } from "hono";
import { type ApiEnv, bodyOf } from "../engine/api.ts";
import type { Feature } from "../engine/feature.ts";
import { demoRequest, loadDemo } from "./load/index.ts";

export const demoFeature: Feature = {
  api: new Hono<ApiEnv>().post("/demo", async (c) =>
    c.json(await loadDemo(c.var.services, await bodyOf(c, demoRequest))),
  ),
  pages: () => import("./pages.tsx"),
};
