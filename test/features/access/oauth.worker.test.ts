import { env } from "cloudflare:workers";
import { expect, onTestFinished, test, vi } from "vitest";
import { asOperator, perform } from "../../../src/engine/pipeline/operation.ts";
import { consoleCallerOf } from "../../../src/features/access/callers.ts";
import {
  disconnect,
  endConnection,
  listConnections,
} from "../../../src/features/access/operations/connections.ts";
import { standingOfCredential } from "../../../src/features/access/store/directory.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { connect } from "../../support/worker/assistant.ts";
import { advanceClock } from "../../support/worker/clock.ts";
import { atConsole, newBrowser } from "../../support/worker/console.ts";
import { newGroup } from "../../support/worker/group.ts";
import { BASE_URL, send } from "../../support/worker/http.ts";
import {
  authorize,
  openConsent,
  postToken,
  REDIRECT,
  register,
  statusOfCall,
} from "../../support/worker/oauth.ts";
import { overrideSettings } from "../../support/worker/settings.ts";

async function atDesk() {
  const group = await newGroup({
    bookings: [{ booking_id: "B-1" }, { booking_id: "L-1", property: "lodge" }],
  });
  const browser = await atConsole(group, "front_desk", { properties: ["beach"] });
  const operator = await asOperator(servicesOf(env), group.id);
  return { group, browser, operator, form: { group: group.id, role: "front_desk", toolsets: "core" } };
}

test.each([BASE_URL, "http://127.0.0.1:8787"])("a client discovers the way in at %s", async (origin) => {
  const read = async (name) => (await send(`${origin}/.well-known/${name}`)).json();
  for (const name of ["oauth-protected-resource", "oauth-protected-resource/mcp"]) {
    expect(await read(name)).toMatchObject({ resource: `${origin}/mcp`, authorization_servers: [origin] });
  }
  expect(await read("oauth-authorization-server")).toMatchObject({
    authorization_endpoint: `${origin}/authorize`,
    registration_endpoint: `${origin}/oauth/register`,
    code_challenge_methods_supported: ["S256"],
    client_id_metadata_document_supported: true,
  });
});

test("a connection has the chosen access at the person's hotels, and is recorded", async () => {
  const { group, browser, form } = await atDesk();
  const tokens = await authorize(browser, { ...form, read_only: "true" }, { scope: "invented" });
  const desk = await connect({ key: tokens.access_token });
  expect(desk.tools.map(({ name }) => name)).toEqual(["search_policy", "lookup_booking", "list_activities"]);
  await desk.call("lookup_booking", { booking_id: "B-1" });
  expect(await desk.refusal("lookup_booking", { booking_id: "L-1" })).toMatch(/^not_found/);
  const records = await group.records();
  const made = records.find(({ tool }) => tool === "connection.create");
  expect(made).toMatchObject({ role: "front_desk", detail: "core; read-only" });
  const call = records.find(({ tool }) => tool === "lookup_booking");
  expect(call).toMatchObject({ credential: made.target, subject: made.subject });
});

test("two devices stay signed in, and an expired token is refreshed", async () => {
  const { browser, form } = await atDesk();
  const laptop = await authorize(browser, form);
  const phone = await authorize(browser, form, { client_id: laptop.client_id });
  expect([await statusOfCall(laptop), await statusOfCall(phone)]).toEqual([200, 200]);
  advanceClock(3601_000);
  expect(await statusOfCall(laptop)).toBe(401);
  expect(await statusOfCall(await laptop.refresh())).toBe(200);
});

test("two windows that refresh with one token both stay signed in", async () => {
  const { browser, form } = await atDesk();
  const tokens = await authorize(browser, form);
  let windows = [tokens, tokens];
  for (let round = 0; round < 3; round++) {
    windows = await Promise.all(windows.map(({ refresh_token }) => tokens.refresh(refresh_token)));
    expect(await Promise.all(windows.map((fresh) => statusOfCall(fresh)))).toEqual([200, 200]);
  }
});

test("a refresh is answered alike for a minute, and only to its own client while connected", async () => {
  const { browser, form } = await atDesk();
  const tokens = await authorize(browser, form);
  const first = await tokens.refresh();
  expect(await tokens.refresh()).toEqual(first);
  const { refresh_token, client_id } = tokens;
  const byAnother = await postToken({
    grant_type: "refresh_token",
    client_id: await register(),
    refresh_token,
  });
  expect(byAnother.error).toBe("invalid_grant");
  advanceClock(61_000);
  const late = await tokens.refresh();
  expect(late.refresh_token).not.toBe(first.refresh_token);
  expect(await statusOfCall(late)).toBe(200);
  await postToken({ client_id, token: late.access_token });
  expect((await tokens.refresh()).error).toBe("invalid_grant");
});

/** Has KV fail the next write of a grant. */
function failNextGrant(message) {
  const write = env.OAUTH_KV.put.bind(env.OAUTH_KV);
  const failures = [new Error(message)];
  const put = vi.spyOn(env.OAUTH_KV, "put").mockImplementation(async (key, ...rest) => {
    if (key.startsWith("grant:") && failures.length > 0) throw failures.pop();
    return write(key, ...rest);
  });
  onTestFinished(() => put.mockRestore());
  return failures;
}

test("the exchange waits out KV's limit of one write a second", { tags: ["slow"] }, async () => {
  const { browser, form } = await atDesk();
  const { answer, exchange } = await openConsent(browser);
  const consented = await answer(form);
  const failures = failNextGrant("KV PUT failed: 429 Too Many Requests");
  const tokens = await exchange(consented);
  expect([tokens.status, failures]).toEqual([200, []]);
  expect(await statusOfCall(tokens)).toBe(200);
});

test("a refresh that KV failed to store works when it is repeated", async () => {
  const { browser, form } = await atDesk();
  const tokens = await authorize(browser, form);
  failNextGrant("KV PUT failed: 500 Internal Server Error");
  await expect(tokens.refresh()).resolves.toMatchObject({ status: 503, error: "temporarily_unavailable" });
  const fresh = await tokens.refresh();
  expect(await statusOfCall(await tokens.refresh(fresh.refresh_token))).toBe(200);
});

test("a stolen code is no use without its verifier, and a replayed one ends the connection", async () => {
  const { browser, form } = await atDesk();
  const { answer, exchange } = await openConsent(browser);
  const allowed = await answer(form);
  expect((await exchange(allowed, { code_verifier: "" })).error).toBe("invalid_request");
  expect((await exchange(allowed, { code_verifier: "x".repeat(50) })).error).toBe("invalid_grant");
  const tokens = await exchange(allowed);
  expect(await statusOfCall(tokens)).toBe(200);
  expect((await exchange(allowed)).error).toBe("invalid_grant");
  expect(await statusOfCall(tokens)).toBe(401);
});

test("a bad request goes back only to a registered redirect", async () => {
  const browser = newBrowser();
  const client_id = await register({ token_endpoint_auth_method: "client_secret_post" });
  const pageFor = async (query) => (await openConsent(browser, { client_id, ...query })).page;
  expect((await pageFor({ code_challenge: "", code_challenge_method: "" })).location).toContain(
    "invalid_request",
  );
  expect((await pageFor({ code_challenge_method: "plain" })).location).toContain("invalid_request");
  expect((await pageFor({ resource: "https://other.example/mcp" })).location).toContain("invalid_target");
  expect(await pageFor({ redirect_uri: "https://other.example/" })).toMatchObject({
    status: 400,
    location: null,
  });
  expect(await pageFor({ client_id: "nobody" })).toMatchObject({ status: 400, location: null });
});

test("a token opens only the /mcp that it was made for", async () => {
  const { group, browser, form } = await atDesk();
  const tokens = await authorize(browser, form);
  expect(await statusOfCall(tokens)).toBe(200);
  expect(await statusOfCall(tokens, "http://127.0.0.1:8787/mcp")).toBe(401);
  expect(await statusOfCall({ access_token: tokens.refresh_token })).toBe(401);
  expect(await statusOfCall({ access_token: `${"a".repeat(600)}:b:c` })).toBe(401);
  const headers = { Authorization: `Bearer ${tokens.access_token}` };
  expect((await send(`/admin/v1/groups/${group.id}/keys`, { headers })).status).toBe(401);
  expect((await send(`/console/${group.id}`, { headers })).headers.get("Location")).toMatch(/^\/sign-in/);
});

async function disconnectAs({ operator }, personId, id) {
  const signedIn = {
    group: operator.group,
    person: { personId, subject: "s" },
    signIn: { signInId: "SIN-1" },
  };
  const caller = consoleCallerOf(signedIn, { role: "front_desk", properties: null }, operator.services);
  return perform({ ...operator, caller }, disconnect, { id });
}

const firstConnection = async ({ operator }) => (await perform(operator, listConnections))[0].id;

test.each(
  Object.entries({
    demoting: ({ group, browser }) =>
      group.api("POST", "/people/revoke", { email: browser.email, role: "front_desk" }),
    disabling: ({ group, browser }) => group.api("POST", "/people/disable", { email: browser.email }),
    "an admin's ending": async (desk) =>
      perform(desk.operator, endConnection, { id: await firstConnection(desk) }),
    async disconnecting(desk) {
      const id = await firstConnection(desk);
      await expect(disconnectAs(desk, "PER-OTHER", id)).rejects.toThrow("no such connection");
      const { person } = await standingOfCredential(desk.operator.services.directory, desk.group.id, id);
      await disconnectAs(desk, person.personId, id);
    },
    "revoking the access token": (_, { client_id, access_token }) =>
      postToken({ client_id, token: access_token }),
    "revoking the refresh token": (_, { client_id, refresh_token }) =>
      postToken({ client_id, token: refresh_token }),
  }),
)("%s holds from the very next call", async (_, end) => {
  const desk = await atDesk();
  const tokens = await authorize(desk.browser, desk.form);
  expect(await statusOfCall(tokens)).toBe(200);
  await end(desk, tokens);
  expect(await statusOfCall(tokens)).toBe(401);
  expect((await tokens.refresh()).error).toBe("invalid_grant");
});

test("only a token's own client revokes it, with one record", async () => {
  const { group, browser, form } = await atDesk();
  const tokens = await authorize(browser, form);
  await postToken({ client_id: await register(), token: tokens.refresh_token });
  await postToken({ client_id: tokens.client_id, token: `${tokens.refresh_token}x` });
  expect(await statusOfCall(tokens)).toBe(200);
  await postToken({ client_id: tokens.client_id, token: tokens.refresh_token });
  const ended = (await group.records()).filter(({ tool }) => tool === "connection.end");
  expect(ended).toMatchObject([{ detail: "token revoked" }]);
});

test("a forged or overreaching consent connects nothing", async () => {
  const { group, browser, operator, form } = await atDesk();
  await group.api("POST", "/people", { email: browser.email, role: "admin" });
  const { answer, page } = await openConsent(browser);
  expect(page.text).not.toContain("Allow as admin");
  const refused = [
    await answer(form, { Origin: "https://other.example" }),
    await answer({ ...form, role: "manager" }),
    await answer({ ...form, role: "admin" }),
    await answer({ ...form, group: (await newGroup()).id }),
    await answer({ ...form, toolsets: "console" }),
    await answer({ ...form, handle: "made-up" }),
    await answer(form, {}, await atConsole(group, "front_desk")),
  ];
  expect(refused.map(({ status }) => status)).toEqual([403, 403, 403, 403, 400, 400, 400]);
  expect((await answer({ decision: "deny" })).location).toContain("error=access_denied");
  expect((await answer(form)).status).toBe(400);
  expect(await perform(operator, listConnections)).toEqual([]);
});

test("a client's name stays text, and is called unverified", async () => {
  const client_id = await register({ client_name: '<script>alert("x")</script>' });
  const { page } = await openConsent(newBrowser(), { client_id });
  expect(page.html).toContain("&lt;script&gt;alert(");
  expect(page.html).not.toContain("<script");
  expect(page.text).toMatch(/Unverified.*127\.0\.0\.1.*your own device.*Sign in as staff/);
});

test("Cursor registers three redirects and comes back by its own scheme", async () => {
  const { browser, form } = await atDesk();
  const redirect_uri = "cursor://anysphere.cursor-mcp/oauth/callback";
  const client_id = await register({ redirect_uris: [redirect_uri, "https://cursor.example/cb", REDIRECT] });
  const { page, answer, exchange } = await openConsent(browser, { client_id, redirect_uri });
  expect(page.text).toMatch(/cursor:\/\/anysphere\.cursor-mcp.*your own device/);
  expect(await statusOfCall(await exchange(await answer(form)))).toBe(200);
});

test.each(["on", "off"])(
  "a client with a metadata document is shown with its domain, offer %s",
  async (offer) => {
    await overrideSettings({ OFFER_CLIENT_METADATA: offer });
    const { browser, form } = await atDesk();
    const client_id = "https://assistant.example/client.json";
    const redirect_uri = "https://assistant.example/callback";
    const document = {
      client_id,
      client_name: "Helper",
      redirect_uris: [redirect_uri],
      token_endpoint_auth_method: "none",
    };
    const publisher = vi
      .spyOn(globalThis, "fetch")
      .mockImplementation(async (url) =>
        Response.json(document, { status: String(url) === client_id ? 200 : 404 }),
      );
    onTestFinished(() => publisher.mockRestore());
    const { page, answer, exchange } = await openConsent(browser, { client_id, redirect_uri });
    expect(page.text).toContain("Published by assistant.example");
    expect(page.text).not.toContain("your own device");
    expect(await statusOfCall(await exchange(await answer(form)))).toBe(200);
    const gone = await openConsent(browser, {
      client_id: "https://assistant.example/gone.json",
      redirect_uri,
    });
    expect(gone.page.text).toContain("could not be fetched");
  },
);

test("a metadata document that answers 403 is explained, with the way round", async () => {
  const { browser } = await atDesk();
  const publisher = vi
    .spyOn(globalThis, "fetch")
    .mockImplementation(async () => new Response("", { status: 403 }));
  const log = vi.spyOn(console, "warn");
  onTestFinished(() => publisher.mockRestore());
  onTestFinished(() => log.mockRestore());
  const { page } = await openConsent(browser, { client_id: "https://assistant.example/blocked.json" });
  expect(log.mock.calls.join()).toMatch(/blocked\.json.*403/);
  expect(page.text).toMatch(/status 403.*OFFER_CLIENT_METADATA/);
});

test("with OFFER_CLIENT_METADATA off, clients are told to register", async () => {
  await overrideSettings({ OFFER_CLIENT_METADATA: "off" });
  const metadata = await (await send("/.well-known/oauth-authorization-server")).json();
  expect(metadata.client_id_metadata_document_supported).toBe(false);
  expect(metadata.token_endpoint_auth_methods_supported).not.toContain("private_key_jwt");
  const { browser, form } = await atDesk();
  expect(await statusOfCall(await authorize(browser, form))).toBe(200);
});
