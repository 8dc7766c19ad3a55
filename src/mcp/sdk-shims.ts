// Stands in for the MCP SDK's own shims for workerd, through an alias in wrangler.toml. Theirs build every protocol
// schema at start-up, though a plain tool call needs none. `agents` takes its validator from here too.
export {
  CfWorkerJsonSchemaValidator,
  CfWorkerJsonSchemaValidator as DefaultJsonSchemaValidator,
} from "@modelcontextprotocol/server/validators/cf-worker";

export const CORS_IS_POSSIBLE = false;
