import { type Context, Hono } from "hono";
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

  const serve = async (c: Context): Promise<Response> => {
    if (await isBodyOver(c, MAX_BODY_BYTES)) {
      const error_description = `The body is over the limit of ${MAX_BODY_BYTES / 1024} KiB.`;
      return c.json({ error: "invalid_request", error_description }, 413);
    }
    return oauth.serve(c.req.raw, c.executionCtx as ExecutionContext);
  };

  return new Hono()
    .use("/.well-known/oauth-protected-resource/*", cors())
    .get("/.well-known/oauth-protected-resource", describeResource)
    .get("/.well-known/oauth-protected-resource/mcp", describeResource)
    .all("/.well-known/oauth-authorization-server", (c) =>
      oauth.describe(c.req.raw, c.executionCtx as ExecutionContext),
    )
    .all("/oauth/token", serve)
    .all("/oauth/register", serve);
}
