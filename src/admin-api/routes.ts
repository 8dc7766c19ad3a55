import { Hono } from "hono";
import { type ApiEnv, sendKeyOf } from "../engine/api.ts";
import { asOperator } from "../engine/pipeline/operation.ts";
import type { Services } from "../engine/services.ts";
import { bearerToken, importKeyOf } from "../features/access/index.ts";
import { notFound } from "../kernel/refusal.ts";
import { errorResponse, routesOf } from "./feature-routes.ts";
import { importKeyRoutes } from "./import-key.ts";
import { isOperatorKey } from "./operator.ts";

/** The operator's API, mounted at `/admin/v1`. */
export function adminRoutes(services: Services): Hono<ApiEnv> {
  const forImportKeys = importKeyRoutes(services, "/admin/v1");
  const routes = new Hono<ApiEnv>()
    .onError(errorResponse)
    .use(async (c, next) => {
      c.header("Cache-Control", "no-store");
      c.set("services", services);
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
    .use("/groups/:group/*", async (c, next) => {
      c.set("requester", { ...(await asOperator(services, c.req.param("group"))), sendKey: sendKeyOf(c) });
      await next();
    });
  for (const feature of services.features) routes.route("/", routesOf(feature));
  return routes.all("*", () => errorResponse(notFound`The admin API has no such route.`));
}
