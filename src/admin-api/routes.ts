import { Hono } from "hono";
import { loadDemo } from "../demo/load/index.ts";
import { asOperator } from "../engine/pipeline/operation.ts";
import type { Services } from "../engine/services.ts";
import { bearerToken } from "../features/access/authenticator.ts";
import { importKeyOf } from "../features/access/import-keys.ts";
import { createKey, listKeys, revokeKey, rotateKey } from "../features/access/operations/keys.ts";
import {
  addPerson,
  disablePerson,
  enablePerson,
  listPeople,
  revokeRole,
} from "../features/access/operations/people.ts";
import { backupRoutes, restoreRoutes } from "../features/backup/api.ts";
import { eraseGuest } from "../features/erasure/operation.ts";
import { createGroup, listGroups, updateGroup } from "../features/hotels/operations/groups.ts";
import { createProperty, listProperties, updateProperty } from "../features/hotels/operations/hotels.ts";
import { dataRoutes } from "../features/imports/api.ts";
import { getWebhook, removeWebhook, setWebhook } from "../features/notices/operations.ts";
import { auditRoutes } from "../features/oversight/api.ts";
import { currentSigner } from "../features/oversight/operations/checkpoints.ts";
import { notFound } from "../kernel/refusal.ts";
import { errorResponse, type GroupEnv, jsonBody } from "./http.ts";
import { importKeyRoutes } from "./import-key.ts";
import { isOperatorKey } from "./operator.ts";
import { signInSetupRoutes } from "./sign-in.ts";

/** The operator's API, mounted at `/admin/v1`. */
export function adminRoutes(services: Services): Hono {
  const forImportKeys = importKeyRoutes(services, "/admin/v1");
  return new Hono()
    .onError(errorResponse)
    .use(async (c, next) => {
      c.header("Cache-Control", "no-store");
      const token = bearerToken(c.req.raw);
      if (isOperatorKey(token, services.settings)) return next();
      const key = await importKeyOf(services, token);
      if (key !== null) {
        const reply = await forImportKeys.fetch(c.req.raw, { key });
        return c.newResponse(reply.body, reply);
      }
      const error = {
        code: "denied",
        message: "Send the operator key, or a live import key, as Authorization: Bearer.",
      };
      return c.json({ error }, 401, { "WWW-Authenticate": "Bearer" });
    })
    .get("/groups", async (c) => c.json({ groups: await listGroups(services) }))
    .post("/groups", async (c) => c.json(await createGroup(services, await jsonBody(c)), 201))
    .post("/demo", async (c) => c.json(await loadDemo(services, await jsonBody(c))))
    .get("/public-key", (c) => c.json(currentSigner(services.settings)))
    .route("/restore", restoreRoutes(services))
    .route("/groups/:group", groupRoutes(services))
    .all("*", () => errorResponse(notFound`The admin API has no such route.`));
}

function groupRoutes(services: Services): Hono<GroupEnv> {
  return new Hono<GroupEnv>()
    .use(async (c, next) => {
      c.set("admin", await asOperator(services, c.req.param("group") ?? ""));
      await next();
    })
    .patch("/", async (c) => c.json(await updateGroup(c.var.admin, await jsonBody(c))))
    .get("/webhook", async (c) => c.json({ webhook: await getWebhook(c.var.admin) }))
    .put("/webhook", async (c) => c.json({ webhook: await setWebhook(c.var.admin, await jsonBody(c)) }))
    .delete("/webhook", async (c) => c.json({ webhook: await removeWebhook(c.var.admin) }))
    .get("/properties", async (c) => c.json({ properties: await listProperties(c.var.admin) }))
    .post("/properties", async (c) => c.json(await createProperty(c.var.admin, await jsonBody(c)), 201))
    .patch("/properties/:id", async (c) =>
      c.json(await updateProperty(c.var.admin, c.req.param("id"), await jsonBody(c))),
    )
    .get("/people", async (c) => c.json({ people: await listPeople(c.var.admin) }))
    .post("/people", async (c) => c.json(await addPerson(c.var.admin, await jsonBody(c))))
    .post("/people/revoke", async (c) => c.json(await revokeRole(c.var.admin, await jsonBody(c))))
    .post("/people/disable", async (c) => c.json(await disablePerson(c.var.admin, await jsonBody(c))))
    .post("/people/enable", async (c) => c.json(await enablePerson(c.var.admin, await jsonBody(c))))
    .get("/keys", async (c) => c.json({ keys: await listKeys(c.var.admin) }))
    .post("/keys", async (c) => c.json(await createKey(c.var.admin, await jsonBody(c)), 201))
    .post("/keys/:id/revoke", async (c) => c.json(await revokeKey(c.var.admin, c.req.param("id"))))
    .post("/keys/:id/rotate", async (c) => c.json(await rotateKey(c.var.admin, c.req.param("id"))))
    .route("/", dataRoutes())
    .route("/backups", backupRoutes())
    .route("/", signInSetupRoutes())
    .post("/erase", async (c) => c.json(await eraseGuest(c.var.admin, await jsonBody(c))))
    .route("/", auditRoutes());
}
