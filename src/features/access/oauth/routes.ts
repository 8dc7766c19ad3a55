import { type Context, Hono, type MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import { isBodyOver } from "../../../kernel/streams.ts";
import type { OAuth } from "./server.ts";

const MAX_BODY_BYTES = 16 * 1024;

/** What a client's program calls. The page that its person sees, `/authorize`, is the console's. */
export function oauthRoutes(oauth: OAuth): Hono {
  const describeResource = (c: Context): Response =>
    c.json({
      resource: oauth.resourceFor(c.req.raw),
      authorization_servers: [oauth.issuerFor(c.req.raw)],
      bearer_methods_supported: ["header"],
      resource_name: "Hotel tools",
    });

  const limitBody: MiddlewareHandler = async (c, next) => {
    if (!(await isBodyOver(c, MAX_BODY_BYTES))) return next();
    const error_description = `The body is over the limit of ${MAX_BODY_BYTES / 1024} KiB.`;
    return c.json({ error: "invalid_request", error_description }, 413);
  };

  const limitRegistrations: MiddlewareHandler = async (c, next) => {
    const waitSeconds = await oauth.throttle(c.req.raw, "register");
    if (waitSeconds === 0) return next();
    const error_description = `Too many registrations from this address. Wait ${waitSeconds} seconds, then try again.`;
    return c.json({ error: "too_many_requests", error_description }, 429, {
      "Retry-After": String(waitSeconds),
      // A client that runs in a browser must be able to read this too.
      "Access-Control-Allow-Origin": "*",
      "Access-Control-Expose-Headers": "Retry-After",
    });
  };

  return new Hono()
    .use("/.well-known/oauth-protected-resource/*", cors())
    .get("/.well-known/oauth-protected-resource", describeResource)
    .get("/.well-known/oauth-protected-resource/mcp", describeResource)
    .all("/.well-known/oauth-authorization-server", (c) =>
      oauth.describe(c.req.raw, c.executionCtx as ExecutionContext),
    )
    .all("/oauth/token", limitBody, (c) => oauth.serve(c.req.raw, c.executionCtx as ExecutionContext))
    .post("/oauth/register", limitRegistrations)
    .all("/oauth/register", limitBody, (c) => oauth.register(c.req.raw, c.executionCtx as ExecutionContext));
}
