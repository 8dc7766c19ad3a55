import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { newGroup } from "../support/worker/group.ts";
import { BASE_URL, LIST_TOOLS, mcpRequest, send } from "../support/worker/http.ts";

const PUBLIC_URL = "https://guests.example.com";
const bindings = { ...env, PUBLIC_URL };
const atPublicHost = (path, init) => send(PUBLIC_URL + path, init, bindings);

test.each(["mcp", "mcp/"])("the public host serves %s, its health and a plain page", async (ending) => {
  const group = await newGroup();
  await group.api("PATCH", "", { public_endpoint: true });
  const listing = await atPublicHost(`/public/${group.id}/${ending}`, {
    method: "POST",
    ...mcpRequest(LIST_TOOLS),
  });
  expect(await listing.text()).toContain("search_policy");
  expect(await (await atPublicHost("/healthz")).json()).toEqual({ status: "ok" });
  expect(await (await atPublicHost("/")).text()).toContain(`${PUBLIC_URL}/public/GROUP/mcp`);
});

test.each([
  "/.well-known/oauth-authorization-server",
  "/.well-known/oauth-protected-resource/mcp",
  "/console",
  "/sign-in",
  "/mcp",
  "/admin/v1/groups",
])("%s is on the main host only", async (path) => {
  const init = { headers: { Authorization: `Bearer ${env.OPERATOR_KEY}` } };
  expect((await atPublicHost(path, init)).status).toBe(404);
  expect((await send(path, init, bindings)).status).not.toBe(404);
});

test("a public host that is the main host is a bad setting", async () => {
  const response = await send("/healthz", {}, { ...env, PUBLIC_URL: BASE_URL });
  expect(await response.text()).toContain("PUBLIC_URL must name another host");
});
