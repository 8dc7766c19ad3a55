import { evictDurableObject, runDurableObjectAlarm } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { DAY_MS, MINUTE_MS, SECOND_MS } from "../../src/kernel/dates.ts";
import { connect, countEach, outcomeOf, race } from "../support/worker/assistant.ts";
import { advanceClock, setClock } from "../support/worker/clock.ts";
import { atConsole } from "../support/worker/console.ts";
import { whileInsertsFail } from "../support/worker/database.ts";
import { newGroup } from "../support/worker/group.ts";
import { send, tryAdmin } from "../support/worker/http.ts";
import { authorize, openConsent, postToken, REDIRECT, register } from "../support/worker/oauth.ts";
import { overrideSettings } from "../support/worker/settings.ts";

const NOON = "2040-01-10T12:00:00Z";
const GOOD = ["list_activities", { property: "beach" }];
const INVALID = ["list_activities", { age: "old" }];
const DENIED = ["lookup_booking", { booking_id: "B-1" }];

const outcomesOf = async (who, count, call = GOOD) =>
  countEach((await race(count, () => who.attempt(...call))).map(outcomeOf));

describe("the public endpoint's day", () => {
  async function opened(settings) {
    setClock(NOON);
    const group = await newGroup();
    await group.api("PATCH", "", { public_endpoint: true, ...settings });
    const visit = (address) =>
      connect({ path: `/public/${group.id}/mcp`, headers: { "CF-Connecting-IP": address } });
    const endpoint = env.SESSIONS.getByName(`${group.id} public`);
    return { group, endpoint, first: await visit("192.0.2.1"), second: await visit("192.0.2.2") };
  }

  test("is not spent by refused calls", async () => {
    const { first, second } = await opened({ public_daily_cap: 2 });
    for (const call of [INVALID, DENIED, INVALID])
      expect(await first.refusal(...call)).toMatch(/^(invalid|denied):/);
    expect([await outcomesOf(first, 1), await outcomesOf(second, 1)]).toEqual([{ ok: 1 }, { ok: 1 }]);
  });

  test("gives one visitor a fifth, which neither a pause nor an eviction renews", async () => {
    const { endpoint, first, second } = await opened({ public_daily_cap: 15 });
    expect(await outcomesOf(first, 5)).toEqual({ ok: 3, rate_limited: 2 });
    advanceClock(10 * MINUTE_MS);
    await evictDurableObject(endpoint);
    expect(await first.refusal(...GOOD)).toMatch(/^rate_limited: .*its share.*42600 seconds/);
    expect(await outcomesOf(second, 3)).toEqual({ ok: 3 });
    advanceClock(DAY_MS / 2);
    expect(await outcomesOf(first, 4)).toEqual({ ok: 3, rate_limited: 1 });
  });

  test("has the share that the admin sets, from the very next call", async () => {
    const { group, first } = await opened({ public_daily_cap: 10 });
    expect(await outcomesOf(first, 2)).toEqual({ ok: 2 });
    const admin = await atConsole(group, "admin");
    const form = { public_endpoint: "true", public_daily_cap: "10", public_visitor_share: "30" };
    expect((await admin.post("admin/settings/public", form)).html).toContain('value="30"');
    expect([await outcomesOf(first, 1), await outcomesOf(first, 1)]).toEqual([
      { ok: 1 },
      { rate_limited: 1 },
    ]);
    for (const public_visitor_share of [0, 101])
      expect((await tryAdmin("PATCH", `/groups/${group.id}`, { public_visitor_share })).status).toBe(400);
  });

  test("keeps one record for each kind of refusal, however many there were", async () => {
    const { group, endpoint, first, second } = await opened();
    const refusals = async () => (await group.records()).filter(({ status }) => status !== "ok");
    expect(await outcomesOf(first, 13, INVALID)).toEqual({ invalid: 10, rate_limited: 3 });
    await outcomesOf(second, 2, DENIED);
    await outcomesOf(second, 1, INVALID);
    expect(await refusals()).toEqual([]);
    await runDurableObjectAlarm(endpoint);
    const counts = (await refusals()).map(({ code, count }) => `${count} ${code}`);
    expect(counts.sort()).toEqual(["11 invalid", "2 denied", "3 rate_limited"]);
  });
});

describe("OAuth", () => {
  const registration = {
    method: "POST",
    body: JSON.stringify({ redirect_uris: [REDIRECT], token_endpoint_auth_method: "none" }),
  };

  test.each([
    ["/oauth/register", registration, 201],
    ["/authorize", {}, 400],
  ])("%s is limited for each address", async (path, init, usual) => {
    setClock(NOON);
    await overrideSettings({ RATE_LIMIT_OAUTH: "2" });
    const from = (address) =>
      send(path, { ...init, headers: { "CF-Connecting-IP": address, "Content-Type": "application/json" } });
    for (const address of ["2001:db8::1", "2001:db8::2"]) expect((await from(address)).status).toBe(usual);
    const refused = await from("2001:db8::3");
    expect([refused.status, refused.headers.get("Retry-After")]).toEqual([429, "30"]);
    expect(await refused.text()).toContain("Wait 30 seconds");
    expect((await from("192.0.2.9")).status).toBe(usual);
    advanceClock(30 * SECOND_MS);
    expect((await from("2001:db8::1")).status).toBe(usual);
  });

  const daysLeft = async (id) => {
    const { keys } = await env.OAUTH_KV.list({ prefix: `client:${id}` });
    return Math.round((keys[0].expiration * SECOND_MS - Date.now()) / DAY_MS);
  };

  test("a client is kept for a day, and for 90 once someone has connected it", async () => {
    const client_id = await register();
    expect(await daysLeft(client_id)).toBe(1);
    // Revoking a made-up token succeeds, and is no use of the client.
    expect((await postToken({ client_id, token: "a:b:c" })).status).toBe(200);
    expect(await daysLeft(client_id)).toBe(1);
    const group = await newGroup();
    const desk = await atConsole(group, "front_desk");
    const tokens = await authorize(
      desk,
      { group: group.id, role: "front_desk", toolsets: "core" },
      { client_id },
    );
    expect(tokens.status).toBe(200);
    expect(await daysLeft(client_id)).toBe(90);
  });

  test("a client that the first release registered keeps its term, and connects", async () => {
    const client_id = await register();
    const key = `client:${client_id}`;
    const registrationExpiresAt = Math.floor((Date.now() + 10 * DAY_MS) / SECOND_MS);
    const stored = { ...(await env.OAUTH_KV.get(key, "json")), registrationExpiresAt };
    await env.OAUTH_KV.put(key, JSON.stringify(stored), { expiration: registrationExpiresAt });
    const group = await newGroup();
    const desk = await atConsole(group, "front_desk");
    await openConsent(desk, { client_id });
    expect(await daysLeft(client_id)).toBe(10);
    const tokens = await authorize(
      desk,
      { group: group.id, role: "front_desk", toolsets: "core" },
      { client_id },
    );
    // Near the end of its term, a refresh is enough to renew it.
    await env.OAUTH_KV.put(key, JSON.stringify(stored), { expiration: registrationExpiresAt });
    expect([(await tokens.refresh()).status, await daysLeft(client_id)]).toEqual([200, 90]);
  });
});

test("/healthz fails while commits do, and recovers with no other traffic", async () => {
  const [group, other] = [await newGroup(), await newGroup()];
  const [guest, otherGuest] = [await group.as("guest"), await other.as("guest")];
  await whileInsertsFail({ groupId: group.id, table: "audit_log" }, async () => {
    expect(await guest.refusal(...GOOD)).toMatch(/^unavailable:/);
    await otherGuest.call(...GOOD);
    for (const _ of ["once", "again"]) {
      const health = await send("/healthz");
      expect([health.status, await health.json()]).toMatchObject([503, { cause: "commits" }]);
    }
  });
  for (const _ of ["once", "again"])
    expect(await race(10, async () => (await send("/healthz")).status)).toEqual(Array(10).fill(200));
  expect((await group.records()).filter(({ tool }) => tool === "health.check")).toHaveLength(1);
});

test("/healthz fails when it cannot learn how commits went", async () => {
  const SESSIONS = {
    getByName: () => ({ commitsWork: () => Promise.reject(new Error("The disk is full.")) }),
  };
  const health = await send("/healthz", {}, { ...env, SESSIONS });
  expect([health.status, await health.json()]).toMatchObject([503, { cause: "commits" }]);
});
