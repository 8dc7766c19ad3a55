// The load generator shares the machine with the servers, so it uses node:http, which costs less than an MCP client.
import { Agent, type IncomingMessage, request } from "node:http";
import { text } from "node:stream/consumers";

const REVISION = "2026-07-28";
const TIMEOUT_MS = 30_000;

const ENVELOPE = {
  "io.modelcontextprotocol/protocolVersion": REVISION,
  "io.modelcontextprotocol/clientInfo": { name: "bench", version: "1" },
  "io.modelcontextprotocol/clientCapabilities": {},
};

// The timeout also drops an idle connection before workerd does, which would race with the next call.
const agent = new Agent({ keepAlive: true, timeout: 4000 });

export interface ToolResult<Content> {
  readonly structuredContent: Content;
  readonly _meta?: Readonly<Record<string, unknown>>;
}

/** Throws on anything but a result, so that a fast refusal never counts as a call. */
export async function callTool<Content>(
  server: URL,
  key: string,
  name: string,
  args: object,
): Promise<ToolResult<Content>> {
  const result = await ask<ToolResult<Content> & { isError?: boolean }>(server, key, "tools/call", {
    name,
    arguments: args,
  });
  if (result.structuredContent === undefined || result.isError)
    throw new Error(`${name} gave no result: ${JSON.stringify(result)}`);
  return result;
}

export async function ask<Result>(
  server: URL,
  key: string,
  method: string,
  params: { name?: string; arguments?: object } = {},
): Promise<Result> {
  const message = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params: { ...params, _meta: ENVELOPE } });
  const response = await post(`${server.origin}/mcp`, message, {
    Authorization: `Bearer ${key}`,
    Accept: "application/json, text/event-stream",
    "Content-Type": "application/json",
    "MCP-Protocol-Version": REVISION,
    "Mcp-Method": method,
    ...(params.name && { "Mcp-Name": params.name }),
  });
  const body = await text(response);
  const result = response.statusCode === 200 ? JSON.parse(body).result : undefined;
  if (result === undefined) throw new Error(`${method} failed with HTTP ${response.statusCode}: ${body}`);
  return result;
}

function post(url: string, body: string, headers: Record<string, string>): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    const call = request(url, { method: "POST", agent, headers }, resolve).on("error", reject);
    call.setTimeout(TIMEOUT_MS, () => call.destroy(new Error(`No reply within ${TIMEOUT_MS} ms.`)));
    call.end(body);
  });
}
