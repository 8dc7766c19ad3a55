import { Hono } from "hono";
import { adminRoutes } from "./admin/routes.ts";
import { Authenticator } from "./auth/authenticator.ts";
import { checkHost } from "./auth/host-check.ts";
import { consoleRoutes } from "./console/routes.tsx";
import { HTTP_STATUS } from "./domain/refusal.ts";
import { mcpRoutes } from "./mcp/routes.ts";
import { toRefusal } from "./pipeline/recorded.ts";
import { type Env, servicesOf } from "./wiring.ts";

/** Every route of the Worker. None serves the static assets, which hold the policy indexes. */
export function createApp(env: Env): Hono {
  const services = servicesOf(env);
  const authenticator = new Authenticator(services);
  return new Hono()
    .onError((error, c) => {
      const { code, message } = toRefusal(error);
      return c.text(message, HTTP_STATUS[code]);
    })
    .use(checkHost(services.settings))
    .route("/", mcpRoutes({ services, sessions: env.SESSIONS }, authenticator))
    .route("/admin/v1", adminRoutes(services))
    .get("/healthz", (c) =>
      services.directory.ping().then(
        () => c.json({ status: "ok" }),
        () => c.json({ status: "unavailable", reason: "The database does not answer." }, 503),
      ),
    )
    .route("/", consoleRoutes(services));
}
