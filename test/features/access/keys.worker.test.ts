import { describe, expect, test } from "vitest";
import { connect } from "../../support/worker/assistant.ts";
import { setClock } from "../../support/worker/clock.ts";
import { everythingStored } from "../../support/worker/database.ts";
import { newGroup } from "../../support/worker/group.ts";
import { LIST_TOOLS, postMcp, toolCall, tryAdmin } from "../../support/worker/http.ts";

const BOOKINGS = [{ booking_id: "B-1" }, { booking_id: "L-1", property: "lodge" }];
const LOOKUP = ["lookup_booking", { booking_id: "B-1" }];

/** The desk has made a call, so that any cache holds its key. */
async function atWork(options) {
  const group = await newGroup({ bookings: BOOKINGS });
  const desk = await group.as("front_desk", options);
  await desk.call(...LOOKUP);
  return { group, desk };
}

async function expectTurnedAway(who) {
  for (const body of [toolCall(...LOOKUP), LIST_TOOLS]) expect((await postMcp(body, who)).status).toBe(401);
}

const namesOf = ({ tools }) => tools.map(({ name }) => name);

describe("what a key may do", () => {
  const guestTools = ["search_policy", "lookup_booking", "list_activities", "create_booking_request"];

  test("the core toolset gives each role its own tools", async () => {
    const group = await newGroup();
    const toolsOf = async (role) => namesOf(await group.as(role, { toolsets: ["core"] }));
    expect(await toolsOf("guest")).toEqual(guestTools);
    expect(await toolsOf("front_desk")).toEqual([...guestTools, "issue_credit_request"]);
    expect(await toolsOf("manager")).toEqual([
      ...guestTools,
      "issue_credit_request",
      "approve_credit_request",
    ]);
    expect(await toolsOf("finance")).toEqual(["search_policy"]);
    expect(await toolsOf("auditor")).toEqual(["get_audit_log"]);
  });

  test("a read-only key neither lists nor makes a write", async () => {
    const { desk } = await atWork({ read_only: true, toolsets: ["core"] });
    expect(namesOf(desk)).toEqual(guestTools.slice(0, 3));
    const credit = { booking_id: "B-1", amount: 5, reason: "Noise" };
    expect(await desk.refusal("issue_credit_request", credit)).toMatch(/^denied:/);
  });

  test("the role comes from what is stored, not from the key's text or a header", async () => {
    const { desk } = await atWork();
    await expectTurnedAway({ key: desk.key.replace("front_desk", "manager") });
    const claiming = await connect({ key: desk.key, headers: { "X-Role": "auditor" } });
    expect(await claiming.refusal("get_audit_log")).toMatch(/^denied:/);
  });

  test("a new key never widens an old one, or a grant whose hotels it does not name", async () => {
    const { group, desk } = await atWork({ properties: ["beach"] });
    const lodge = ["lookup_booking", { booking_id: "L-1" }];
    const unnamed = await group.as("front_desk", { email: desk.email });
    const named = await group.as("front_desk", { email: desk.email, properties: ["lodge"] });
    expect((await named.call(...lodge)).bookings).toHaveLength(1);
    for (const { key } of [desk, unnamed]) {
      expect(await (await connect({ key })).refusal(...lodge)).toMatch(/^not_found:/);
    }
  });

  test("a key is shown once and kept only as a hash", async () => {
    const { group, desk } = await atWork();
    expect(desk.key).toMatch(/^hmcp_front_desk_\w{32,}$/);
    const { keys } = await group.api("GET", "/keys");
    expect(keys).toMatchObject([
      {
        id: desk.keyId,
        email: desk.email,
        toolsets: expect.arrayContaining(["core"]),
        last_used_at: expect.any(String),
      },
    ]);
    expect(JSON.stringify(keys) + (await everythingStored(group.id))).not.toContain(desk.key.slice(-32));
  });
});

describe("from the very next call", () => {
  test("a revoked key stops, and a colleague's goes on", async () => {
    const { group, desk } = await atWork();
    const colleague = await group.as("front_desk");
    const revoked = await group.api("POST", `/keys/${desk.keyId}/revoke`);
    await expectTurnedAway(desk);
    expect((await colleague.call(...LOOKUP)).bookings).toHaveLength(1);
    expect(await group.api("POST", `/keys/${desk.keyId}/revoke`)).toEqual(revoked);
  });

  test("a rotated key stops, and its successor has the same rights", async () => {
    const { group, desk } = await atWork({ read_only: true, properties: ["beach"] });
    const rotate = `/groups/${group.id}/keys/${desk.keyId}/rotate`;
    const successor = await connect((await tryAdmin("POST", rotate)).body);
    await expectTurnedAway(desk);
    expect(successor.tools).toEqual(desk.tools);
    expect(await successor.refusal("lookup_booking", { booking_id: "L-1" })).toMatch(/^not_found:/);
    expect((await tryAdmin("POST", rotate)).status).toBe(409);
  });

  test("a disabled person's keys stop, and enabling them brings none back", async () => {
    const { group, desk } = await atWork();
    const { email } = desk;
    expect((await group.api("POST", "/people/disable", { email })).disabled).toBe(true);
    await expectTurnedAway(desk);
    await expect(group.as("front_desk", { email })).rejects.toThrow(/409.*disabled/);
    await group.api("POST", "/people/enable", { email });
    await expectTurnedAway(desk);
    expect((await (await group.as("front_desk", { email })).call(...LOOKUP)).bookings).toHaveLength(1);
  });

  test("a key works through its last day, then stops and cannot be rotated", async () => {
    setClock("2040-01-10T23:59:59Z");
    const { group, desk } = await atWork({ expires: "2040-01-10" });
    const forever = await group.as("front_desk", { expires: "9999-12-31" });
    setClock("2040-01-11T00:00:00Z");
    await expectTurnedAway(desk);
    await expect(group.api("POST", `/keys/${desk.keyId}/rotate`)).rejects.toThrow(/409.*expired/);
    expect((await forever.call(...LOOKUP)).bookings).toHaveLength(1);
  });

  test("a narrowed grant narrows its keys", async () => {
    const { group, desk } = await atWork();
    await group.api("POST", "/people", { email: desk.email, role: "front_desk", properties: ["lodge"] });
    expect(await desk.refusal(...LOOKUP)).toMatch(/^not_found:/);
  });
});
