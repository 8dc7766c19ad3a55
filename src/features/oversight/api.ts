import { Hono } from "hono";
import type { ApiEnv } from "../../engine/api.ts";
import { perform } from "../../engine/pipeline/operation.ts";
import { postCheckpoint } from "./jobs/checkpoint.ts";
import { currentSigner, makeCheckpoint } from "./operations/checkpoints.ts";
import { exportAudit } from "./operations/export.ts";

export const auditApi: Hono<ApiEnv> = new Hono<ApiEnv>()
  .get("/public-key", (c) => c.json(currentSigner(c.var.services.settings)))
  .get("/groups/:group/audit", async (c) => c.json(await exportAudit(c.var.requester, c.req.query("after"))))
  .post("/groups/:group/checkpoints", async (c) => {
    const checkpoint = await perform(c.var.requester, makeCheckpoint);
    postCheckpoint(c.var.services, checkpoint);
    return c.json(checkpoint, 201);
  });
