import { once } from "node:events";
import { createServer, request } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { doctor } from "../../src/cli/diagnose/doctor.ts";
import { callCli } from "../support/e2e/cli.ts";
import { cliJson, newGroup, server } from "../support/e2e/server.ts";

/** Something in front of the tests' server. It passes on what `meddle` does not answer. */
async function inFront(meddle) {
  const proxy = createServer((asked, response) => {
    if (meddle(asked, response)) return;
    const { method, headers } = asked;
    const passOn = (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers));
    asked.pipe(request(server.url + asked.url, { method, headers }, passOn));
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${proxy.address().port}`;
}

const failuresIn = ({ checks }) => checks.filter(({ status }) => status === "failed");
const adviceAt = async (url) => failuresIn((await doctor({ url })).json).map(({ advice }) => advice);

test("smoke passes on a sound server and leaves no live key, and fails where a guard is gone", {
  tags: ["slow"],
}, async () => {
  const group = await newGroup();
  const sound = await cliJson(`smoke --group ${group}`);
  expect(sound.checks.map(({ status }) => status)).toEqual(Array(14).fill("ok"));
  expect((await server.admin("GET", `/groups/${group}/people`)).people).toMatchObject([{ grants: [] }]);

  const leaky = await inFront((asked, response) => asked.url.startsWith("/policy/") && response.end("{}"));
  const run = await callCli(["smoke", "--json", "--group", group, "--url", leaky], {
    HOTEL_TOOLS_OPERATOR_KEY: server.operatorKey,
  });
  expect(run.exitCode).toBe(1);
  expect(failuresIn(JSON.parse(run.stdout))).toMatchObject([
    { check: "The policy index cannot be downloaded" },
  ]);
});

test("doctor passes a working key, and names a dead one", async () => {
  const withKey = async (key) => callCli(["doctor", "--state", server.state], { HOTEL_MCP_API_KEY: key });
  const [good, bad] = await Promise.all([withKey(server.keys.manager), withKey(`${server.keys.manager}x`)]);
  expect(good).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/ok +The key in HOTEL_MCP_API_KEY/),
  });
  expect(bad).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("revoked, expired") });
});

test.each([
  [
    "AI-bot blocking",
    ({ headers }, response) => headers["user-agent"] === "Claude-User" && response.writeHead(403).end(),
  ],
  ["Cloudflare Access", (_, response) => response.writeHead(302, { Location: "/login" }).end()],
  ["whole host", ({ url }, response) => url.startsWith("/.well-known") && response.writeHead(404).end()],
  ["WWW-Authenticate", ({ url }, response) => url === "/mcp" && response.writeHead(401).end()],
  ["Something else answers", (_, response) => response.end("<html>")],
  ["Nothing answers", ({ socket }) => socket.destroy()],
  ["BASE_URL", ({ headers }) => void Object.assign(headers, { host: "tools.example.com" })],
])("doctor's advice names: %s", async (words, meddle) => {
  expect(await adviceAt(await inFront(meddle))).toEqual([expect.stringContaining(words)]);
});

test("doctor knows a wrong path and a public endpoint that is off", async () => {
  expect(await adviceAt(`${server.url}/sse`)).toEqual([expect.stringContaining(`${server.url}/mcp`)]);
  expect(await adviceAt(`${server.url}/public/northwind/mcp`)).toEqual([
    expect.stringContaining("--public-endpoint on"),
  ]);
  expect(await adviceAt(`${server.url}/public/coastal/mcp`)).toEqual([]);
});
