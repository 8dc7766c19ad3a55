import { Hono } from "hono";
import { type Authenticator, bearerToken } from "../features/access/index.ts";
import { rpcError, SERVER_ERROR } from "./body.ts";
import { type Authentication, type McpServices, serveMcp } from "./endpoint.ts";

export function mcpRoutes(mcp: McpServices, authenticator: Authenticator): Hono {
  return new Hono()
    .all("/mcp", ({ req }) => serveMcp(req.raw, byCredential(req.raw, authenticator), mcp))
    .all("/public/:group/mcp", ({ req }) =>
      serveMcp(req.raw, asVisitor(req.raw, req.param("group"), authenticator), mcp),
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
