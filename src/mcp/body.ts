import type { Context } from "hono";
import { parseJson } from "../kernel/json.ts";
import { MAX_JSON_DEPTH, MAX_MCP_BODY_BYTES } from "../kernel/limits.ts";
import { isBodyOver } from "../kernel/streams.ts";

const PARSE_ERROR = -32700;
const INVALID_REQUEST = -32600;
export const SERVER_ERROR = -32000;

export function rpcError(status: number, code: number, message: string, headers?: HeadersInit): Response {
  return Response.json(
    { jsonrpc: "2.0", id: null, error: { code, message } },
    { status, ...(headers && { headers }) },
  );
}

export interface Message {
  readonly method?: unknown;
  readonly params?: unknown;
}

/** The request's one JSON-RPC message, or the response that refuses it. */
export async function readMessage(c: Context): Promise<Message | Response> {
  if (await isBodyOver(c, MAX_MCP_BODY_BYTES)) {
    return rpcError(413, INVALID_REQUEST, `The body is over the limit of ${MAX_MCP_BODY_BYTES / 1024} KiB.`);
  }
  const message = parseJson(new TextDecoder().decode(await c.req.raw.arrayBuffer()));
  if (message === undefined) return rpcError(400, PARSE_ERROR, "The body is not valid JSON.");
  if (isNestedOver(message, MAX_JSON_DEPTH)) {
    return rpcError(400, INVALID_REQUEST, `The JSON is nested over the limit of ${MAX_JSON_DEPTH} levels.`);
  }
  if (typeof message !== "object" || message === null || Array.isArray(message)) {
    return rpcError(
      400,
      INVALID_REQUEST,
      "Send one JSON-RPC message. Batches are not part of these MCP revisions.",
    );
  }
  return message;
}

function isNestedOver(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isNestedOver(inner, levels - 1));
}
