import { evictDurableObject, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { CATALOGUE } from "../../src/features.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../src/kernel/dates.ts";
import { connect, countEach, outcomeOf, race } from "../support/worker/assistant.ts";
import { advanceClock, setClock } from "../support/worker/clock.ts";
import { everythingStored, whileInsertsFail } from "../support/worker/database.ts";
import { newGroup } from "../support/worker/group.ts";
import { admin, LIST_TOOLS, postMcp, toolCall } from "../support/worker/http.ts";

const NOON = "2040-01-10T12:00:00Z";
const CHEAP_CALL = ["list_activities", { property: "beach" }];

const outcomesOf = async (who, count) =>
  countEach((await race(count, () => who.attempt(...CHEAP_CALL))).map(outcomeOf));
const refusalsIn = async (group) => (await group.records()).filter(({ status }) => status === "rate_limited");

/** The session object of whoever called last. */
async function lastSession(group) {
  const { credential, subject } = (await group.records()).findLast((record) => record.credential);
  return env.SESSIONS.getByName(`${group.id} ${credential} ${subject}`);
}

describe("a credential's bucket", () => {
  async function limitedTo(rate_limit) {
    setClock(NOON);
    const group = await newGroup();
    return { group, guest: await group.as("guest", { rate_limit }) };
  }

  test("holds a minute's calls, refills evenly and says how long to wait", async () => {
    const { group, guest } = await limitedTo(undefined);
    expect(await outcomesOf(guest, 11)).toEqual({ ok: 10, rate_limited: 1 });
    expect(await guest.refusal(...CHEAP_CALL)).toMatch(/^rate_limited: .*Wait 6 seconds/);
    expect(await outcomesOf(await group.as("guest", { rate_limit: 1 }), 1)).toEqual({ ok: 1 });
    advanceClock(6000);
    expect(await outcomesOf(guest, 2)).toEqual({ ok: 1, rate_limited: 1 });
    advanceClock(HOUR_MS);
    expect(await outcomesOf(guest, 11)).toEqual({ ok: 10, rate_limited: 1 });
  });

  test("is not refilled by reconnecting or by eviction", async () => {
    const { group, guest } = await limitedTo(3);
    await outcomesOf(guest, 2);
    await evictDurableObject(await lastSession(group));
    expect(await outcomesOf(await connect(guest), 2)).toEqual({ ok: 1, rate_limited: 1 });
  });

  test("pays for refused calls, and not for handshakes and listings", async () => {
    const { guest } = await limitedTo(3);
    for (const revision of ["2026-07-28", "2025-11-25", "2025-06-18"])
      await connect({ key: guest.key, revision });
    expect(await guest.refusal("get_audit_log")).toMatch(/^denied:/);
    expect(await guest.refusal("lookup_booking")).toMatch(/^invalid:/);
    expect(await outcomesOf(guest, 2)).toEqual({ ok: 1, rate_limited: 1 });
  });

  test("pays once for a call that meets a change of access", async () => {
    const { group, guest } = await limitedTo(2);
    await group.api("PATCH", "", { name: "Renamed" });
    expect(await outcomesOf(guest, 1)).toEqual({ ok: 1 });
    expect(await outcomesOf(guest, 2)).toEqual({ ok: 1, rate_limited: 1 });
  });

  test("past 20 refusals a minute, the rest become one record, which outlasts an eviction and an outage", async () => {
    const { group, guest } = await limitedTo(1);
    expect(await outcomesOf(guest, 26)).toEqual({ ok: 1, rate_limited: 25 });
    expect(await refusalsIn(group)).toHaveLength(20);

    const session = await lastSession(group);
    await evictDurableObject(session);
    await whileInsertsFail({ groupId: group.id, table: "audit_log" }, () => runDurableObjectAlarm(session));
    expect(await runDurableObjectAlarm(session)).toBe(true);
    expect((await refusalsIn(group)).slice(20)).toMatchObject([{ count: 5, credential: guest.keyId }]);
    expect(await runDurableObjectAlarm(session)).toBe(false);
  });

  test("a flooding key that is revoked is turned away at its very next call", async () => {
    const { group, guest } = await limitedTo(1);
    await outcomesOf(guest, 22);
    await group.api("POST", `/keys/${guest.keyId}/revoke`);
    expect((await postMcp(toolCall(...CHEAP_CALL), guest)).status).toBe(401);
  });
});

describe("the public endpoint", () => {
  const pathOf = (group) => `/public/${group.id}/mcp`;
  const visit = (group, address) =>
    connect({ path: pathOf(group), headers: { "CF-Connecting-IP": address } });

  async function opened(settings = {}) {
    setClock(NOON);
    const group = await newGroup({ bookings: [{ booking_id: "B-1" }] });
    await group.api("PATCH", "", { public_endpoint: true, ...settings });
    return group;
  }

  test("is off until the group turns it on, which looks like no group at all", async () => {
    const [off, unknown] = await Promise.all(
      [await newGroup(), { id: "no-such-group" }].map((group) =>
        postMcp(LIST_TOOLS, { path: pathOf(group) }),
      ),
    );
    expect([off.status, unknown.status]).toEqual([404, 404]);
    expect(await off.text()).toBe(await unknown.text());
  });

  test("is off again from the very next call", async () => {
    const group = await opened();
    const call = () => postMcp(toolCall(...CHEAP_CALL), { path: pathOf(group) });
    expect((await call()).status).toBe(200);
    await group.api("PATCH", "", { public_endpoint: false });
    expect((await call()).status).toBe(404);
  });

  test("serves only read-only tools without personal data, even to the holder of a key", async () => {
    const group = await opened();
    const visitor = await connect({ path: pathOf(group), key: (await group.as("manager")).key });
    const listed = visitor.tools.map(({ name }) => name);
    expect(listed).toEqual(expect.arrayContaining(["search_policy", "list_activities", "get_context"]));
    expect(listed).toEqual(
      CATALOGUE.tools.filter((tool) => tool.isPublic && !tool.listedWith).map(({ name }) => name),
    );
    expect(visitor.tools.every(({ annotations }) => annotations.readOnlyHint)).toBe(true);
    expect(await visitor.refusal("lookup_booking", { booking_id: "B-1" })).toMatch(/^denied:/);
  });

  test("in the demo it is one synthetic guest, who can read their stay and write nothing", {
    tags: ["slow"],
  }, async () => {
    await admin("POST", "/demo", {});
    const visitor = await visit({ id: "coastal" }, "192.0.2.42");
    expect((await visitor.call("lookup_booking", { booking_id: "BR-1042" })).bookings).toHaveLength(1);
    expect(await visitor.refusal("lookup_booking", { booking_id: "BR-1043" })).toMatch(/^not_found:/);
    const cot = { booking_id: "BR-1042", kind: "other", details: "A cot" };
    expect(await visitor.refusal("create_booking_request", cot)).toMatch(/^denied:/);
  });

  test("gives each visitor the guest's rate, takes an IPv6 network for one, and keeps no address", async () => {
    const group = await opened();
    expect(await outcomesOf(await visit(group, "2001:db8:0:1::1"), 11)).toEqual({ ok: 10, rate_limited: 1 });
    expect(await outcomesOf(await visit(group, "2001:0db8::1:a:b:c:d"), 1)).toEqual({ rate_limited: 1 });
    expect(await outcomesOf(await visit(group, "2001:db8:0:2::1"), 1)).toEqual({ ok: 1 });
    expect(await outcomesOf(await visit(group, "192.0.2.7"), 1)).toEqual({ ok: 1 });
    expect(await everythingStored(group.id)).not.toMatch(/2001:|192\.0\.2/);
  });

  test("forgets a visitor who has been idle for a minute", async () => {
    const group = await opened();
    await outcomesOf(await visit(group, "192.0.2.7"), 1);
    const session = await lastSession(group);
    const stored = () => runInDurableObject(session, (_, { storage }) => [...storage.kv.list()]);
    await runDurableObjectAlarm(session);
    expect(await stored()).not.toEqual([]);
    advanceClock(MINUTE_MS);
    await runDurableObjectAlarm(session);
    expect(await stored()).toEqual([]);
  });

  test("has a daily cap for all visitors, past which calls become one record", async () => {
    const group = await opened({ public_daily_cap: 3, public_visitor_share: 100 });
    const [first, second] = [await visit(group, "192.0.2.1"), await visit(group, "192.0.2.2")];
    expect(await outcomesOf(first, 2)).toEqual({ ok: 2 });
    expect(await outcomesOf(second, 3)).toEqual({ ok: 1, rate_limited: 2 });
    expect(await first.refusal(...CHEAP_CALL)).toMatch(/^rate_limited: .*43200 seconds/);
    expect(await refusalsIn(group)).toEqual([]);
    await runDurableObjectAlarm(env.SESSIONS.getByName(`${group.id} public`));
    expect(await refusalsIn(group)).toMatchObject([{ count: 3 }]);
    advanceClock(DAY_MS / 2);
    expect(await outcomesOf(first, 1)).toEqual({ ok: 1 });
  });

  test("a raised cap holds from the very next call", async () => {
    const group = await opened({ public_daily_cap: 1 });
    const visitor = await visit(group, "192.0.2.1");
    expect(await outcomesOf(visitor, 2)).toEqual({ ok: 1, rate_limited: 1 });
    await group.api("PATCH", "", { public_daily_cap: 100 });
    expect(await outcomesOf(visitor, 1)).toEqual({ ok: 1 });
  });
});
