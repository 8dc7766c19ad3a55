import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { BASE_URL, send } from "./http.ts";

/** A real MCP client, connected to the Worker. It checks every result against the listed output schema. */
export async function connect({ key, path = "/mcp", revision = "2026-07-28", headers = {} }) {
  const era =
    revision === "2026-07-28"
      ? { versionNegotiation: { mode: { pin: revision } } }
      : { supportedProtocolVersions: [revision] };
  const client = new Client({ name: "tests", version: "1" }, era);
  await client.connect(
    new StreamableHTTPClientTransport(new URL(path, BASE_URL), {
      fetch: (url, { signal, ...init }) => send(url, init),
      requestInit: { headers: { ...(key && { Authorization: `Bearer ${key}` }), ...headers } },
    }),
  );
  const { tools } = await client.listTools();
  const attempt = (name, args = {}) => client.callTool({ name, arguments: args });
  return {
    client,
    key,
    tools,
    attempt,
    /** The structured result of a call that must succeed. */
    async call(name, args) {
      const result = await attempt(name, args);
      if (result.isError) throw new Error(`${name} was refused: ${result.content[0].text}`);
      return result.structuredContent;
    },
    /** The text of a call that must be refused. */
    async refusal(name, args) {
      const result = await attempt(name, args);
      if (!result.isError) throw new Error(`${name} was not refused: ${result.content[0].text}`);
      return result.content[0].text;
    },
  };
}

/** "ok", or the code of the refusal. */
export function outcomeOf(result) {
  return result.isError ? result.content[0].text.split(":")[0] : "ok";
}

export function receiptOf(result) {
  return result._meta?.["hotel-tools/receipt"];
}

/** Starts `count` calls at once. */
export function race(count, call) {
  return Promise.all(Array.from({ length: count }, (_, index) => call(index)));
}

/** How often each value occurs. */
export function countEach(values) {
  const counts = {};
  for (const value of values) counts[value] = (counts[value] ?? 0) + 1;
  return counts;
}
