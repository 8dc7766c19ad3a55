// A well-formed tools/call is answered here, because a `Server` and a transport for one message cost a quarter of
// the call. This refuses nothing: whatever it does not recognise goes to the SDK. A test holds their replies equal.
import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  isJsonContentType,
  PROTOCOL_VERSION_META_KEY,
  SERVER_INFO_META_KEY,
} from "@modelcontextprotocol/server";
import { z } from "zod";
import { SERVER_INFO, type Toolbox, toolResultOf } from "./toolbox.ts";

const MODERN = "2026-07-28";
const LEGACY = ["2025-11-25", "2025-06-18", "2025-03-26"];
const RESERVED = "io.modelcontextprotocol/";

const idShape = z.union([z.int(), z.string()]);

const callShape = z.strictObject({
  jsonrpc: z.literal("2.0"),
  id: idShape,
  method: z.literal("tools/call"),
  params: z.strictObject({
    name: z.string(),
    arguments: z.unknown().optional(),
    _meta: z.looseObject({ progressToken: idShape.optional() }).optional(),
  }),
});

const envelopeShape = z.strictObject({
  [PROTOCOL_VERSION_META_KEY]: z.literal(MODERN),
  [CLIENT_INFO_META_KEY]: z.object({ name: z.string(), version: z.string() }).optional(),
  [CLIENT_CAPABILITIES_META_KEY]: z.object({}),
});

/** undefined, and nothing done, unless the message is a plain call of a tool that exists. */
export function answerPlainCall(
  { headers }: Request,
  message: unknown,
  toolbox: Toolbox,
): Promise<Response> | undefined {
  const call = callShape.safeParse(message).data;
  if (call === undefined || !toolbox.has(call.params.name)) return undefined;
  const era = eraOf(call.params, headers);
  if (era === undefined) return undefined;
  return toolbox.call(call.params.name, call.params.arguments).then((answer) => {
    const plain = toolResultOf(answer);
    const result =
      era === "legacy"
        ? plain
        : {
            ...plain,
            resultType: "complete",
            _meta: { ...plain._meta, [SERVER_INFO_META_KEY]: SERVER_INFO },
          };
    return Response.json({ jsonrpc: "2.0", id: call.id, result });
  });
}

function eraOf(
  { name, _meta = {} }: z.output<typeof callShape>["params"],
  headers: Headers,
): "modern" | "legacy" | undefined {
  if (!isJsonContentType(headers.get("Content-Type"))) return undefined;
  const revision = headers.get("MCP-Protocol-Version") ?? "";
  const envelope = Object.entries(_meta).filter(([key]) => key.startsWith(RESERVED));
  if (envelope.length === 0) return LEGACY.includes(revision) ? "legacy" : undefined;
  const headersAgree =
    revision === MODERN && headers.get("Mcp-Method") === "tools/call" && headers.get("Mcp-Name") === name;
  return headersAgree && envelopeShape.safeParse(Object.fromEntries(envelope)).success ? "modern" : undefined;
}
