import {
  type CallToolResult,
  isLegacyRequest,
  type ListToolsResult,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { createMcpHandler } from "agents/mcp/server";
import { removeInstructions } from "../engine/guard/instructions.ts";
import { MINUTE_MS } from "../kernel/dates.ts";
import { MAX_TEXT_CHARACTERS } from "../kernel/limits.ts";
import type { Message } from "./body.ts";
import { receiptMeta, SERVER_INFO, type Toolbox, toolResultOf } from "./toolbox.ts";

/** The methods whose answer holds the instructions. */
const GREETINGS: readonly unknown[] = ["initialize", "server/discover"];

/** Answers one message in whichever protocol era it was written. */
export async function serveMessage(request: Request, sent: Message, toolbox: Toolbox): Promise<Response> {
  const { message, args } = setArgumentsAside(sent);
  const instructions = GREETINGS.includes(message.method) ? await toolbox.instructions() : "";
  const newServer = (): Server => serverFor(toolbox, instructions, args);
  if (await isLegacyRequest(request, message)) return serve2025(request, message, newServer());
  const handler = createMcpHandler(newServer, {
    route: new URL(request.url).pathname,
    legacy: "reject",
    maxSubscriptions: 0,
    // The endpoint has checked the Origin already, and sets the CORS headers.
    allowedOriginHostnames: "*",
    corsOptions: false,
  });
  return handler.fetch(request, { parsedBody: message });
}

/** The SDK would itself refuse arguments that are no object, unlimited and unrecorded. So it never sees any. */
function setArgumentsAside(message: Message): { message: Message; args?: unknown } {
  const { method, params } = message;
  const hasArguments = typeof params === "object" && params !== null && "arguments" in params;
  if (method !== "tools/call" || !hasArguments) return { message };
  const { arguments: args, ...rest } = params;
  return { message: { ...message, params: rest }, args };
}

/** The handler's own lane for 2025 clients opens an event stream per reply. Plain JSON costs less. */
async function serve2025(request: Request, message: Message, server: Server): Promise<Response> {
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  // The transport demands both types, though it answers in JSON alone. Many clients name one, or */*.
  const headers = new Headers(request.headers);
  headers.set("Accept", "application/json, text/event-stream");
  const accepting = new Request(request.url, { method: request.method, headers });
  try {
    return await transport.handleRequest(accepting, { parsedBody: message });
  } finally {
    await server.close();
  }
}

/** The low-level Server, because McpServer would answer bad arguments itself, unlimited and unrecorded. */
function serverFor(toolbox: Toolbox, instructions: string, args: unknown): Server {
  const server = new Server(SERVER_INFO, {
    instructions,
    capabilities: {
      tools: { listChanged: false },
      resources: { listChanged: false },
      prompts: { listChanged: false },
    },
    cacheHints: { "tools/list": { ttlMs: 5 * MINUTE_MS, cacheScope: "private" } },
  });
  server.setRequestHandler(
    "tools/list",
    async () => ({ tools: await toolbox.list() }) as unknown as ListToolsResult,
  );
  server.setRequestHandler("tools/call", async ({ params }): Promise<CallToolResult> => {
    const reply = await toolbox.call(params.name, args);
    if (reply.kind === "refusal" && reply.code === "invalid" && !toolbox.has(params.name)) {
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, reply.text, receiptMeta(reply));
    }
    return toolResultOf(reply);
  });
  serveResources(server, toolbox);
  servePrompts(server, toolbox);
  return server;
}

function serveResources(server: Server, toolbox: Toolbox): void {
  const mimeType = "application/json";
  server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: [] }));
  server.setRequestHandler("resources/list", () => ({
    resources: toolbox.resources().map(({ name: uri, title, description }) => ({
      uri,
      name: new URL(uri).host,
      title,
      description,
      mimeType,
    })),
  }));
  server.setRequestHandler("resources/read", async ({ params: { uri } }) => {
    // Anything else could be a tool's name. It is refused, and recorded, as a name that nothing has.
    const reply = await toolbox.call(uri.includes("://") ? uri : "", {});
    const meta = receiptMeta(reply);
    if (reply.kind === "result")
      return { contents: [{ uri, mimeType, text: JSON.stringify(reply.result) }], ...meta };
    const text = reply.code === "invalid" ? "not_found: There is no such resource." : reply.text;
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, text, { uri, ...meta });
  });
}

function servePrompts(server: Server, toolbox: Toolbox): void {
  server.setRequestHandler("prompts/list", () => ({
    prompts: toolbox.prompts().map(({ name, title, description, arguments: args }) => ({
      name,
      title,
      description,
      arguments: Object.entries(args).map(([name, description]) => ({ name, description, required: false })),
    })),
  }));
  server.setRequestHandler("prompts/get", ({ params }) => {
    const prompt = toolbox.prompts().find(({ name }) => name === params.name);
    if (prompt === undefined)
      throw new ProtocolError(
        ProtocolErrorCode.InvalidParams,
        "not_found: This connection has no such prompt.",
      );
    // A complaint may be pasted from a guest's email.
    const given = Object.keys(prompt.arguments).flatMap((name) => {
      const value = params.arguments?.[name]?.trim();
      if ((value?.length ?? 0) > MAX_TEXT_CHARACTERS)
        throw new ProtocolError(
          ProtocolErrorCode.InvalidParams,
          `invalid: ${name} is over the limit of ${MAX_TEXT_CHARACTERS} characters.`,
        );
      return value ? `${name}: ${JSON.stringify(removeInstructions(value).text)}` : [];
    });
    const text = [prompt.text, ...given].join("\n");
    return { description: prompt.description, messages: [{ role: "user", content: { type: "text", text } }] };
  });
}
