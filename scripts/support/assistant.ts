import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as ClientV1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as TransportV1 } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

export interface AssistantOptions {
  /** The server's origin. */
  readonly url: string;
  readonly key?: string;
  /** `/mcp` unless given, as for a public endpoint. */
  readonly path?: string;
  /** The 2025 SDK (the default), or its successor pinned to revision 2026-07-28. */
  readonly sdk?: "v1" | "v2";
}

type Arguments = Record<string, unknown>;

export interface ToolResult {
  readonly isError?: boolean;
  readonly content: readonly { type: string; text?: string }[];
  readonly structuredContent?: Record<string, unknown>;
  readonly _meta?: Record<string, unknown>;
}

export interface Assistant {
  readonly tools: readonly { name: string }[];
  /** The whole result, refusal or not. */
  attempt(name: string, args?: Arguments): Promise<ToolResult>;
  /** The structured result of a call that must succeed. */
  call<Result = Record<string, unknown>>(name: string, args?: Arguments): Promise<Result>;
  close(): Promise<void>;
}

const IDENTITY = { name: "hotel-tools-scripts", version: "1" };

/** A real MCP client over HTTP. Having listed the tools, it checks each result against its output schema. */
export async function connect(options: AssistantOptions): Promise<Assistant> {
  const client = await open(options);
  const { tools } = await client.listTools();
  const attempt: Assistant["attempt"] = async (name, args = {}) =>
    (await client.callTool({ name, arguments: args })) as ToolResult;
  return {
    tools,
    attempt,
    async call<Result>(name: string, args?: Arguments): Promise<Result> {
      const result = await attempt(name, args);
      if (result.isError) throw new Error(`${name} was refused: ${result.content[0]?.text}`);
      return result.structuredContent as Result;
    },
    close: () => client.close(),
  };
}

async function open({ url, key, path = "/mcp", sdk = "v1" }: AssistantOptions): Promise<Client | ClientV1> {
  const endpoint = new URL(path, url);
  const headers: Record<string, string> = key === undefined ? {} : { Authorization: `Bearer ${key}` };
  if (sdk === "v1") {
    const client = new ClientV1(IDENTITY);
    await client.connect(new TransportV1(endpoint, { requestInit: { headers } }));
    return client;
  }
  const client = new Client(IDENTITY, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
  await client.connect(new StreamableHTTPClientTransport(endpoint, { requestInit: { headers } }));
  return client;
}
