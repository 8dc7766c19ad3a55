// @module-tag slow
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as ClientOf2025 } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as TransportOf2025 } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished, test } from "vitest";
import { server } from "../support/e2e/server.ts";

const STDIO = ["scripts/hotel-tools.mjs", "stdio"];
const ABOUT = { name: "tests", version: "1" };
const LIST_TOOLS = JSON.stringify({ jsonrpc: "2.0", id: 7, method: "tools/list" });

/** Pipes the lines in, closes the input at once, and waits for the bridge to end by itself. */
function pipe(key, url, lines = [LIST_TOOLS]) {
  const options = { input: `${lines.join("\n")}\n`, env: { HOTEL_MCP_API_KEY: key }, encoding: "utf8" };
  const { status, stdout, stderr } = spawnSync(process.execPath, [...STDIO, "--url", url], options);
  return {
    status,
    stderr,
    answers: stdout
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line)),
  };
}

test.each([
  ["2025", () => new ClientOf2025(ABOUT), TransportOf2025, ["--state", server.state]],
  [
    "2026",
    () => new Client(ABOUT, { versionNegotiation: { mode: { pin: "2026-07-28" } } }),
    StdioClientTransport,
    ["--url", server.url],
  ],
])("a stdio client of %s lists and calls tools", async (_, newClient, Transport, where) => {
  const client = newClient();
  onTestFinished(() => client.close());
  const env = { HOTEL_MCP_API_KEY: server.keys.manager };
  await client.connect(new Transport({ command: process.execPath, args: [...STDIO, ...where], env }));
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain("approve_credit_request");
  const result = await client.callTool({ name: "lookup_booking", arguments: { booking_id: "BR-1042" } });
  expect(result.structuredContent.bookings).toMatchObject([{ booking_id: "BR-1042" }]);
});

test("a line that is not JSON-RPC is skipped, and an answer outlives the input", () => {
  const { status, answers } = pipe(server.keys.manager, server.url, ["hello", "{}", LIST_TOOLS]);
  expect(answers).toMatchObject([{ id: 7, result: { tools: expect.any(Array) } }]);
  expect(status).toBe(0);
});

test("a bad key is a JSON-RPC error and a line on stderr", () => {
  const { answers, stderr } = pipe("hmcp_manager_wrong", server.url);
  const message = expect.stringContaining("does not accept the key in HOTEL_MCP_API_KEY");
  expect(answers).toMatchObject([{ id: 7, error: { message } }]);
  expect(stderr).toEqual(message);
  expect(stderr).not.toContain("hmcp_manager_wrong");
});

test("so is a server that has stopped", async () => {
  const stopped = createServer().listen(0, "127.0.0.1");
  await once(stopped, "listening");
  const url = `http://127.0.0.1:${stopped.address().port}`;
  await once(stopped.close(), "close");
  const { answers, stderr } = pipe("hmcp_manager_any", url);
  expect(answers).toMatchObject([
    { id: 7, error: { message: expect.stringContaining("No server answers") } },
  ]);
  expect(stderr).toContain(`No server answers at ${url}`);
});

test("without a key it does not start", () => {
  const stderr = expect.stringContaining("HOTEL_MCP_API_KEY");
  expect(pipe("", server.url)).toEqual({ status: 2, answers: [], stderr });
});
