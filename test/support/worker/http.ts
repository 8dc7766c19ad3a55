import { createExecutionContext } from "cloudflare:test";
import { env } from "cloudflare:workers";
import worker from "../../../src/index.ts";

export const BASE_URL = "http://localhost:8787";

/**
 * A request to the Worker's handler, with its real bindings. Not through `exports.default`: the pool wraps
 * that in one more proxy for each request, until every request takes a third of a second.
 */
export async function send(path, init = {}, bindings = env) {
  const url = new URL(path, BASE_URL);
  const request = new Request(url, { redirect: "manual", ...init });
  request.headers.set("Host", url.host);
  return worker.fetch(request, bindings, createExecutionContext());
}

/** A call to the operator's API, as `{status, body}`. Text and bytes go as they are, anything else as JSON. */
export async function tryAdmin(method, path, body, headers = {}) {
  const isFile = typeof body === "string" || body instanceof Uint8Array;
  const response = await send(`/admin/v1${path}`, {
    method,
    headers: { Authorization: `Bearer ${env.OPERATOR_KEY}`, ...headers },
    body: isFile ? body : JSON.stringify(body),
  });
  return { status: response.status, body: await response.json() };
}

/** The same, for a call that must succeed. */
export async function admin(method, path, body) {
  const answer = await tryAdmin(method, path, body);
  if (answer.status >= 300)
    throw new Error(`${method} ${path}: ${answer.status} ${JSON.stringify(answer.body)}`);
  return answer.body;
}

/** A bare POST to an MCP endpoint, for what a well-behaved client would not send or would hide. */
export function postMcp(body, { key, path = "/mcp", headers = {} } = {}) {
  return send(path, { method: "POST", ...mcpRequest(body, { key, headers }) });
}

export function mcpRequest(body, { key, headers = {} } = {}) {
  return {
    headers: {
      "Content-Type": "application/json",
      Accept: "application/json, text/event-stream",
      ...(key && { Authorization: `Bearer ${key}` }),
      ...headers,
    },
    body: typeof body === "string" ? body : JSON.stringify(body),
  };
}

export const LIST_TOOLS = { jsonrpc: "2.0", id: 1, method: "tools/list" };

export function toolCall(name, args) {
  return { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } };
}
