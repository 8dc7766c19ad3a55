import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

export const REVISIONS = ["2026-07-28", "2025-11-25"] as const;

/** A real MCP client, as an assistant would connect. */
export async function connect(
  endpoint: URL,
  key: string | undefined,
  revision: (typeof REVISIONS)[number] = REVISIONS[0],
): Promise<Client> {
  const era =
    revision === REVISIONS[0]
      ? { versionNegotiation: { mode: { pin: revision } } }
      : { supportedProtocolVersions: [revision] };
  const client = new Client({ name: "hotel-tools", version: "1" }, era);
  const headers: Record<string, string> = key === undefined ? {} : { Authorization: `Bearer ${key}` };
  await client.connect(
    new StreamableHTTPClientTransport(endpoint, { requestInit: { headers, redirect: "manual" } }),
  );
  return client;
}

export async function countTools(...connection: Parameters<typeof connect>): Promise<number> {
  const client = await connect(...connection);
  return (await client.listTools().finally(() => client.close())).tools.length;
}

/** A request with nothing but a ping in it. It follows no redirect. */
export function ping(endpoint: URL, headers: Readonly<Record<string, string>> = {}): Promise<Response> {
  return fetch(endpoint, {
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      Accept: "application/json, text/event-stream",
      ...headers,
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" }),
    redirect: "manual",
    signal: AbortSignal.timeout(15_000),
  });
}
