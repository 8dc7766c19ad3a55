import { Hono } from "hono";
import { type GroupEnv, jsonBody } from "../../admin-api/http.ts";
import type { Services } from "../../engine/services.ts";
import { backupRecords, backupRows, cutBackup, endBackup, startBackup } from "./backup.ts";
import { finishRestore, restoreRows, startRestore } from "./restore.ts";

/** Mounted at `/groups/:group/backups`. Positions go in the body, which keeps row keys out of access logs. */
export function backupRoutes(): Hono<GroupEnv> {
  return new Hono<GroupEnv>()
    .post("/", async (c) => c.json(await startBackup(c.var.admin), 201))
    .post("/:id/rows", async (c) =>
      c.json(await backupRows(c.var.admin, c.req.param("id"), await jsonBody(c))),
    )
    .post("/:id/cut", async (c) => c.json(await cutBackup(c.var.admin, c.req.param("id"))))
    .post("/:id/records", async (c) =>
      c.json({ records: await backupRecords(c.var.admin, c.req.param("id"), await jsonBody(c)) }),
    )
    .delete("/:id", async (c) => c.json(await endBackup(c.var.admin, c.req.param("id"))));
}

/** Mounted at `/restore`, and not below a group, since the group does not exist yet. */
export function restoreRoutes(services: Services): Hono {
  return new Hono()
    .post("/start", async (c) => c.json(await startRestore(services, await jsonBody(c))))
    .post("/rows", async (c) => c.json(await restoreRows(services, await jsonBody(c))))
    .post("/finish", async (c) => c.json(await finishRestore(services, await jsonBody(c))));
}
