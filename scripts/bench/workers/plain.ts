// The baseline: an MCP server as the `agents` docs show one, with no sign-in, limit, guard or chain.
import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { createMcpHandler } from "agents/mcp/server";
import { z } from "zod";
import { database, readBooking } from "./booking.ts";

const text = z.string();

const LOOKUP = { description: "Finds a booking.", inputSchema: z.object({ booking_id: text }) };

/** Registered on every request, as a real server's would be, and never called. Schemas are built once. */
const OTHER_TOOLS = Object.entries({
  search_policy: z.object({ question: text, property: text, limit: z.number().optional() }),
  list_activities: z.object({ property: text, date: text.optional(), age: z.number().optional() }),
  create_booking_request: z.object({ booking_id: text, kind: text, details: text }),
  issue_credit_request: z.object({ booking_id: text, amount: z.number(), reason: text }),
  approve_credit_request: z.object({ request_id: text }),
  get_audit_log: z.object({ limit: z.number().optional(), tool: text.optional() }),
});

async function lookupBooking(args: { booking_id: string }): Promise<CallToolResult> {
  const result = { bookings: await readBooking(args.booking_id) };
  await database
    .prepare("INSERT INTO plain_log (at, tool, arguments) VALUES (?, ?, ?)")
    .bind(new Date().toISOString(), "lookup_booking", JSON.stringify(args))
    .run();
  return { content: [{ type: "text", text: JSON.stringify(result) }], structuredContent: result };
}

function notMeasured(): CallToolResult {
  return { isError: true, content: [{ type: "text", text: "The baseline serves only lookup_booking." }] };
}

function createServer(): McpServer {
  const server = new McpServer({ name: "plain", version: "1.0.0" });
  server.registerTool("lookup_booking", LOOKUP, lookupBooking);
  for (const [name, inputSchema] of OTHER_TOOLS) {
    server.registerTool(name, { description: name, inputSchema }, notMeasured);
  }
  return server;
}

const handler = createMcpHandler(createServer);

export default {
  fetch: (request, env, context) => handler(request, env, context),
} satisfies ExportedHandler;
