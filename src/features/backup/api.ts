import { Hono } from "hono";
import { type ApiEnv, bodyOf } from "../../engine/api.ts";
import { backupRecords, backupRows, cutBackup, recordsQuery, rowsQuery } from "./backup.ts";
import { backupManifest } from "./protocol.ts";
import { finishRestore, restoreChunk, restoreCompletion, restoreRows, startRestore } from "./restore.ts";

const BACKUP = "/groups/:group/backups/:id";

/** Positions go in the body, which keeps row keys out of access logs. A restore is below no group, since its group does not exist yet. */
export const backupApi: Hono<ApiEnv> = new Hono<ApiEnv>()
  .post(`${BACKUP}/rows`, async (c) =>
    c.json(await backupRows(c.var.requester, c.req.param("id"), await bodyOf(c, rowsQuery))),
  )
  .post(`${BACKUP}/cut`, async (c) => c.json(await cutBackup(c.var.requester, c.req.param("id"))))
  .post(`${BACKUP}/records`, async (c) =>
    c.json({
      records: await backupRecords(c.var.requester, c.req.param("id"), await bodyOf(c, recordsQuery)),
    }),
  )
  .post("/restore/start", async (c) =>
    c.json(await startRestore(c.var.services, await bodyOf(c, backupManifest))),
  )
  .post("/restore/rows", async (c) =>
    c.json(await restoreRows(c.var.services, await bodyOf(c, restoreChunk))),
  )
  .post("/restore/finish", async (c) =>
    c.json(await finishRestore(c.var.services, await bodyOf(c, restoreCompletion))),
  );
