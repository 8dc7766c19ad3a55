import { Hono } from "hono";
import type { ApiEnv } from "../../engine/api.ts";
import { currentSigner } from "./operations/checkpoints.ts";
import { exportAudit } from "./operations/export.ts";

export const auditApi: Hono<ApiEnv> = new Hono<ApiEnv>()
  .get("/public-key", (c) => c.json(currentSigner(c.var.services.settings)))
  .get("/groups/:group/audit", async (c) => c.json(await exportAudit(c.var.requester, c.req.query("after"))));
