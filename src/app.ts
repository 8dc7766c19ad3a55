import { Hono } from "hono";
import { adminRoutes } from "./admin-api/routes.ts";
import type { PersonLimit } from "./console/group-routes.tsx";
import { consoleRoutes } from "./console/routes.tsx";
import { checkHost, requireHttps } from "./engine/host-check.ts";
import { toRefusal } from "./engine/pipeline/recorded.ts";
import { Authenticator } from "./features/access/authenticator.ts";
import { oauthRoutes } from "./features/access/oauth/routes.ts";
import { OAuth } from "./features/access/oauth/server.ts";
import { FEATURES } from "./features.ts";
import { HTTP_STATUS } from "./kernel/refusal.ts";
import { healthOf } from "./mcp/health.ts";
import { mcpRoutes } from "./mcp/routes.ts";
import { type Env, servicesOf } from "./wiring.ts";

const PAGES = await Promise.all(FEATURES.map(async ({ pages }) => (await pages?.())?.pages ?? {}));

/** Every route of the Worker. None serves the static assets, which hold the policy indexes. */
export function createApp(env: Env): Hono {
  const services = servicesOf(env);
  const oauth = new OAuth(services, env.OAUTH_KV, (name, text) =>
    env.SESSIONS.getByName(name).keepFirst(text),
  );
  const authenticator = new Authenticator(services, oauth);
  const limit: PersonLimit = (person, place, perMinute) =>
    env.SESSIONS.getByName(`${person.groupId} ${place} ${person.subject}`).takeCounted(person, perMinute);
  const hooks = new Hono();
  for (const feature of FEATURES) if (feature.hooks) hooks.route("/", feature.hooks(services));
  // Not strict, because people type an address with a final slash.
  return new Hono({ strict: false })
    .onError((error, c) => {
      const { code, message } = toRefusal(error);
      return c.text(message, HTTP_STATUS[code]);
    })
    .use(requireHttps(services.settings))
    .use(checkHost(services.settings))
    .route("/", mcpRoutes({ services, sessions: env.SESSIONS }, authenticator))
    .route("/", oauthRoutes(oauth))
    .route("/hooks", hooks)
    .route("/admin/v1", adminRoutes(services))
    .get("/healthz", async (c) => {
      const health = await healthOf(services.directory, env.SESSIONS);
      return c.json(health, health.status === "ok" ? 200 : 503);
    })
    .route("/", consoleRoutes(services, { oauth, limit }, PAGES));
}
