import { PassThrough } from "node:stream";
import {
  isJSONRPCRequest,
  isJSONRPCResultResponse,
  type JSONRPCMessage,
  SdkHttpError,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { messageOf } from "./failure.ts";
import { progress } from "./output.ts";

const SERVER_ERROR = -32000;
const MAX_REASON_CHARACTERS = 300;

export interface Upstream {
  readonly origin: string;
  readonly key: string;
}

/**
 * Passes messages both ways unread, so that the client and the server agree on a revision by themselves.
 * `locate` is asked for each message: a local server may start later, or come back on another port.
 */
export async function bridge(locate: () => Upstream): Promise<void> {
  // The transport stops writing when its input ends, which would lose the answers still on their way.
  const client = new StdioServerTransport(process.stdin.pipe(new PassThrough(), { end: false }));
  let agreedRevision: string | undefined;

  function answer(message: JSONRPCMessage): void {
    if (isJSONRPCResultResponse(message) && typeof message.result.protocolVersion === "string") {
      agreedRevision = message.result.protocolVersion;
    }
    client.send(message).catch(complain);
  }

  async function forward(message: JSONRPCMessage): Promise<void> {
    const { origin, key } = locate();
    const server = new StreamableHTTPClientTransport(new URL("/mcp", origin), {
      requestInit: { headers: { Authorization: `Bearer ${key}` } },
    });
    if (agreedRevision !== undefined) server.setProtocolVersion(agreedRevision);
    server.onmessage = answer;
    await server.start();
    await server.send(message).catch((error) => Promise.reject(new Error(explain(error, origin))));
  }

  client.onerror = (error) => complain(`Skipped input that is not JSON-RPC: ${shorten(error.message)}`);
  client.onmessage = (message) =>
    forward(message).catch((error) => {
      complain(error);
      if (!isJSONRPCRequest(message)) return;
      answer({ jsonrpc: "2.0", id: message.id, error: { code: SERVER_ERROR, message: messageOf(error) } });
    });
  await client.start();
}

function explain(error: Error, origin: string): string {
  if (!(error instanceof SdkHttpError)) {
    const cause = messageOf(error.cause ?? error) || "no connection";
    return `No server answers at ${origin} (${shorten(cause)}). Is it running?`;
  }
  if (error.status === 401) {
    return `The server at ${origin} does not accept the key in HOTEL_MCP_API_KEY. It may be mistyped, expired or revoked.`;
  }
  return `${origin} answered HTTP ${error.status}: ${shorten(String(error.data.text ?? ""))}`;
}

function shorten(text: string): string {
  return text.replace(/\s+/g, " ").slice(0, MAX_REASON_CHARACTERS);
}

function complain(problem: unknown): void {
  progress(`hotel-tools: ${messageOf(problem)}`);
}
