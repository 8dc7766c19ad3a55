import type { MiddlewareHandler } from "hono";
import { isLoopback } from "../kernel/addresses.ts";
import { isOwnHost, isPublicHost } from "../kernel/hosts.ts";
import type { Settings } from "../kernel/settings.ts";

const PUBLIC_PATHS = /^\/(healthz|public\/[^/]+\/mcp)$/;

/** A year. Not for subdomains, which are the hotel's own. */
const HSTS = "max-age=31536000";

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

/** Cloudflare passes plain http on to a Worker, unless the zone redirects it. */
export function requireHttps({ BASE_URL, PUBLIC_URL }: Settings): MiddlewareHandler {
  const secureOrigins = isLoopback(new URL(BASE_URL)) ? [] : [BASE_URL, PUBLIC_URL];
  return async (c, next) => {
    const { protocol, host, pathname, search } = new URL(c.req.url);
    const origin = `https://${host}`;
    if (!secureOrigins.includes(origin)) return next();
    if (protocol === "https:") {
      await next();
      return c.header("Strict-Transport-Security", HSTS);
    }
    // A program that was redirected would go on sending its key and data in the clear, and nobody would notice.
    const isPage = ["GET", "HEAD"].includes(c.req.method) && c.req.header("Authorization") === undefined;
    if (isPage) return c.redirect(origin + pathname + search, 308);
    return c.text(
      `Use ${origin}. Plain http is not encrypted, so replace any key that was sent over it.`,
      403,
    );
  };
}
