import { expect, test } from "vitest";
import { answerPlainCall } from "../../src/mcp/plain-call.ts";
import { serveMessage } from "../../src/mcp/server.ts";

const META = "io.modelcontextprotocol/";
const ENVELOPE = {
  [`${META}protocolVersion`]: "2026-07-28",
  [`${META}clientInfo`]: { name: "tests", version: "1" },
  [`${META}clientCapabilities`]: {},
};
const MODERN = { "MCP-Protocol-Version": "2026-07-28", "Mcp-Method": "tools/call", "Mcp-Name": "echo" };
const LEGACY = { "MCP-Protocol-Version": "2025-11-25" };
const receipt = { seq: 1, hash: "h" };

const toolbox = {
  has: (name) => name === "echo",
  call: async (_, args) =>
    args ? { kind: "result", result: { args }, receipt } : { kind: "refusal", text: "denied: No.", receipt },
};

function sent(headers, params, more = {}) {
  const usual = {
    Accept: "application/json, text/event-stream",
    "Content-Type": "application/json",
    Host: "localhost",
  };
  const request = new Request("http://localhost/mcp", { method: "POST", headers: { ...usual, ...headers } });
  return [
    request,
    { jsonrpc: "2.0", id: 7, method: "tools/call", params: { name: "echo", ...params }, ...more },
    toolbox,
  ];
}

const read = async (response) => [
  response.status,
  response.headers.get("Content-Type"),
  await response.json(),
];

test.each([
  [MODERN, { _meta: ENVELOPE, arguments: { a: 1 } }],
  [MODERN, { _meta: { ...ENVELOPE, progressToken: 1, "vendor/id": "x" } }],
  [LEGACY, { arguments: [1] }],
  [{ ...LEGACY, Accept: "application/json" }, {}],
  [{ ...MODERN, Accept: "*/*" }, { _meta: ENVELOPE }],
  [{ "MCP-Protocol-Version": "2025-06-18" }, { _meta: { progressToken: "p" } }],
  [{ "MCP-Protocol-Version": "2025-03-26" }, { arguments: { a: 1 } }],
])("plain call %# gets the reply that the SDK would give", async (headers, params) => {
  expect(await read(await answerPlainCall(...sent(headers, params)))).toEqual(
    await read(await serveMessage(...sent(headers, params))),
  );
});

test.each([
  [{ ...MODERN, "Mcp-Name": "other" }, { _meta: ENVELOPE }],
  [{ ...MODERN, "Mcp-Method": "tools/list" }, { _meta: ENVELOPE }],
  [LEGACY, { _meta: ENVELOPE }],
  [MODERN, {}],
  [MODERN, { _meta: { ...ENVELOPE, [`${META}clientCapabilities`]: undefined } }],
  [MODERN, { _meta: { ...ENVELOPE, [`${META}logLevel`]: "loud" } }],
  [{ "MCP-Protocol-Version": "1999-01-01" }, {}],
  [{ ...LEGACY, "Content-Type": "text/plain" }, {}],
  [LEGACY, { name: "unknown" }],
  [LEGACY, { task: {} }],
  [LEGACY, {}, { id: undefined }],
])("unusual call %# is left to the SDK", (headers, params, more) => {
  expect(answerPlainCall(...sent(headers, params, more))).toBeUndefined();
});
