import { Hono } from "hono";
import { z } from "zod";
import { type GroupEnv, jsonBody } from "../../admin-api/http.ts";
import { validate } from "../../kernel/validate.ts";
import {
  getCheckpointUrl,
  listCheckpoints,
  makeCheckpoint,
  removeCheckpointUrl,
  setCheckpointUrl,
} from "./operations/checkpoints.ts";
import { exportAudit } from "./operations/export.ts";

const pageQuery = z.object({ after: z.coerce.number().int().min(0).default(0) });

export function auditRoutes(): Hono<GroupEnv> {
  return new Hono<GroupEnv>()
    .get("/audit", async (c) =>
      c.json(await exportAudit(c.var.admin, validate(pageQuery, c.req.query()).after)),
    )
    .get("/checkpoints", async (c) =>
      c.json(await listCheckpoints(c.var.admin, validate(pageQuery, c.req.query()).after)),
    )
    .post("/checkpoints", async (c) => c.json(await makeCheckpoint(c.var.admin), 201))
    .get("/checkpoint-url", async (c) => c.json(await getCheckpointUrl(c.var.admin)))
    .put("/checkpoint-url", async (c) => c.json(await setCheckpointUrl(c.var.admin, await jsonBody(c))))
    .delete("/checkpoint-url", async (c) => c.json(await removeCheckpointUrl(c.var.admin)));
}
