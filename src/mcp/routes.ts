import { Hono, type MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import { type Authenticator, bearerToken } from "../features/access/index.ts";
import { isAllowedOrigin } from "../kernel/hosts.ts";
import { rpcError, SERVER_ERROR } from "./body.ts";
import { type Authentication, type McpServices, serveMcp } from "./endpoint.ts";

const allowOrigin = cors({
  origin: (origin) => origin,
  allowMethods: ["POST"],
  allowHeaders: ["Authorization", "Content-Type", "Accept", "MCP-Protocol-Version", "Mcp-Method", "Mcp-Name"],
  exposeHeaders: ["WWW-Authenticate"],
});

export function mcpRoutes(mcp: McpServices, authenticator: Authenticator): Hono {
  const checkOrigin: MiddlewareHandler = async (c, next) => {
    const origin = c.req.header("Origin");
    if (origin === undefined) return next();
    if (isAllowedOrigin(origin, new URL(c.req.url), mcp.services.settings)) return allowOrigin(c, next);
    return rpcError(403, SERVER_ERROR, "This Origin may not call the server. ALLOWED_ORIGINS can add it.");
  };
  return new Hono()
    .all("/mcp", checkOrigin, (c) => serveMcp(c, byCredential(c.req.raw, authenticator), mcp))
    .all("/public/:group/mcp", checkOrigin, (c) =>
      serveMcp(c, asVisitor(c.req.raw, c.req.param("group"), authenticator), mcp),
    );
}

function byCredential(request: Request, authenticator: Authenticator): Authentication {
  const token = bearerToken(request);
  return {
    identify: async (freshness) =>
      token === null ? null : authenticator.byBearer(request, token, freshness),
    turnAway() {
      const metadata = new URL("/.well-known/oauth-protected-resource/mcp", request.url);
      const challenge = `Bearer resource_metadata="${metadata}"${token === null ? "" : ', error="invalid_token"'}`;
      const message = "Sign in, or send a valid key as Authorization: Bearer.";
      return rpcError(401, SERVER_ERROR, message, { "WWW-Authenticate": challenge });
    },
  };
}

/** A group that does not exist and one whose endpoint is off look the same. */
function asVisitor(request: Request, groupId: string, authenticator: Authenticator): Authentication {
  const address = request.headers.get("CF-Connecting-IP") ?? "unknown";
  return {
    identify: (freshness) => authenticator.asVisitor(groupId, address, freshness),
    turnAway: () => rpcError(404, SERVER_ERROR, "There is no public endpoint here."),
  };
}
