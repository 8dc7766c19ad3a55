// Stands in for the MCP SDKs' own shims for workerd, through an alias in wrangler.toml. Theirs build every
// protocol schema at start-up, though a plain tool call needs none and the client, which `agents` brings, is never used.
export { CfWorkerJsonSchemaValidator as DefaultJsonSchemaValidator } from "@modelcontextprotocol/server/validators/cf-worker";

export const CORS_IS_POSSIBLE = false;
