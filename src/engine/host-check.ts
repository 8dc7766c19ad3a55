import type { MiddlewareHandler } from "hono";
import { isOwnHost, isPublicHost } from "../kernel/hosts.ts";
import type { Settings } from "../kernel/settings.ts";

const PUBLIC_PATHS = /^\/(healthz|public\/[^/]+\/mcp)$/;

/** Goes before every route, so that none added later appears on the public host. */
export function checkHost(settings: Settings): MiddlewareHandler {
  return async (c, next) => {
    const url = new URL(c.req.url);
    if (isPublicHost(url, settings)) {
      if (PUBLIC_PATHS.test(c.req.path)) return next();
      if (c.req.path !== "/") return c.notFound();
      return c.text(`A public MCP server for hotel guests. Connect to ${url.origin}/public/GROUP/mcp`);
    }
    if (isOwnHost(url, settings)) return next();
    return c.text(
      "This server does not answer to that host name. Its BASE_URL setting names the one it does.",
      403,
    );
  };
}
