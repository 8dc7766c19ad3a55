import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { chainRecord } from "../../src/engine/audit/record.ts";
import { sha256 } from "../../src/kernel/hashing.ts";
import { outcomeOf, receiptOf } from "../support/worker/assistant.ts";
import { behindTheTriggers, requestsOf, whileInsertsFail } from "../support/worker/database.ts";
import { newGroup } from "../support/worker/group.ts";

const CREDIT = { booking_id: "B-1", amount: 20, reason: "Noise" };

async function audited() {
  const group = await newGroup({
    bookings: [{ booking_id: "B-1" }, { booking_id: "L-1", property: "lodge" }],
  });
  return { group, desk: await group.as("front_desk"), auditor: await group.as("auditor") };
}

describe("records", () => {
  test("every call leaves one, named by its receipt, in a chain that anyone can check", async () => {
    const { group, desk } = await audited();
    const credit = { status: "ok", detail: "issued", property: "beach", booking: "B-1", amount: "20.00" };
    const calls = [
      ["issue_credit_request", CREDIT, credit],
      ["issue_credit_request", CREDIT, { status: "ok", detail: "duplicate" }],
      ["lookup_booking", { guest_email: "ada@example.com" }, { bookings: ["lodge/L-1", "beach/B-1"] }],
      ["lookup_booking", { booking_id: "NONE" }, { status: "invalid", code: "not_found" }],
      ["lookup_booking", {}, { status: "invalid", code: "invalid" }],
      ["get_audit_log", {}, { status: "denied", code: "denied" }],
    ];
    const expected = [];
    for (const [tool, args, facts] of calls) {
      const { seq, hash } = receiptOf(await desk.attempt(tool, args));
      expected.push({ seq, hash, tool, role: "front_desk", credential: desk.keyId, ...facts });
    }
    const records = await group.records();
    expect(records.filter(({ role }) => role !== "operator")).toMatchObject(expected);

    for (const [index, { hash, ...record }] of records.entries()) {
      expect(record).toMatchObject({ seq: index + 1, prev_hash: records[index - 1]?.hash ?? "0".repeat(64) });
      // With whole numbers and plain keys, sorting the keys gives the RFC 8785 form.
      expect(hash).toBe(sha256(JSON.stringify(record, Object.keys(record).sort())));
    }
  });

  test("none holds a caller's text", async () => {
    const { group, desk } = await audited();
    await desk.call("issue_credit_request", { ...CREDIT, reason: "zebra", idempotency_key: "zebra" });
    await desk.refusal("lookup_booking", { booking_id: "zebra", guest_email: "zebra@example.com" });
    await desk.refusal("list_activities", { property: "zebra" });
    await desk.refusal("lookup_booking", { zebra: "\ud800" });
    await expect(desk.attempt("zebra")).rejects.toMatchObject({ code: -32602 });
    const records = await group.records();
    expect(records.filter(({ role }) => role === "front_desk")).toHaveLength(5);
    expect(JSON.stringify(records)).not.toMatch(/zebra|example\.com|Okafor/i);
  });

  test("the same person and arguments hash differently in another group", async () => {
    const [first, second] = await Promise.all(
      [audited(), audited()].map(async (pending) => {
        const { group, desk } = await pending;
        await desk.call("lookup_booking", { guest_email: "ada@example.com" });
        return (await group.records()).at(-2);
      }),
    );
    expect(first.subject).not.toBe(second.subject);
    expect(first.args_sha256).not.toBe(second.args_sha256);
  });
});

describe("get_audit_log", () => {
  test("lists newest first, filters and pages", async () => {
    const { desk, auditor } = await audited();
    const receipts = [];
    for (const booking_id of ["B-1", "NONE", "L-1"]) {
      receipts.push(receiptOf(await desk.attempt("lookup_booking", { booking_id })));
    }
    const filter = { tool: "lookup_booking", status: "ok", limit: 1 };
    const first = await auditor.call("get_audit_log", filter);
    expect(first).toMatchObject({
      records: [receipts[2]],
      total_count: 2,
      chain_intact: true,
      verified_through_seq: receipts[2].seq,
      unverified_records: 0,
    });
    const second = await auditor.call("get_audit_log", { ...filter, cursor: first.next_cursor });
    expect(second).toMatchObject({ records: [receipts[0]], next_cursor: null, chain_intact: true });
  });

  test("an auditor of one hotel sees that hotel's records only", async () => {
    const { group, desk } = await audited();
    for (const booking_id of ["B-1", "L-1"]) await desk.call("lookup_booking", { booking_id });
    await desk.call("lookup_booking", { guest_email: "ada@example.com" });
    const auditor = await group.as("auditor", { properties: ["lodge"] });
    const { records } = await auditor.call("get_audit_log", { tool: "lookup_booking" });
    expect(records).toMatchObject([{ booking: "L-1" }]);
  });

  const EDIT = "UPDATE audit_log SET role = 'guest' WHERE hotel_group_id = ? AND seq = 2";
  const REMOVE = "DELETE FROM audit_log WHERE hotel_group_id = ? AND seq = 2";

  test.each([
    { damage: "an edited record", statement: EDIT, checkedBefore: false },
    { damage: "a removed record", statement: REMOVE, checkedBefore: false },
    { damage: "a record edited after its check", statement: EDIT, checkedBefore: true },
  ])("finds $damage that is not on the page", async ({ statement, checkedBefore }) => {
    const { group, auditor } = await audited();
    if (checkedBefore) expect((await auditor.call("get_audit_log")).chain_intact).toBe(true);
    await behindTheTriggers(statement, group.id);
    expect(await auditor.call("get_audit_log", { limit: 1 })).toMatchObject({
      chain_intact: false,
      first_bad_seq: 2,
    });
  });

  test("undoing an edit does not wipe the finding", async () => {
    const { group, auditor } = await audited();
    await behindTheTriggers(EDIT, group.id);
    await auditor.call("get_audit_log");
    await behindTheTriggers(EDIT.replace("guest", "operator"), group.id);
    expect((await auditor.call("get_audit_log")).chain_intact).toBe(false);
  });

  test("finds that checked records were cut off the end", async () => {
    const { group, auditor } = await audited();
    await auditor.call("get_audit_log");
    await behindTheTriggers("DELETE FROM audit_log WHERE hotel_group_id = ? AND seq > 3", group.id);
    expect(await auditor.call("get_audit_log")).toMatchObject({ chain_intact: false, first_bad_seq: 4 });
  });

  test("says how much of a long log it has not verified yet, and goes on next time", async () => {
    const { group, auditor } = await audited();
    const records = await group.records();
    const start = records.length;
    const { v, seq, at, prev_hash, hash, ...draft } = records.at(-1);
    while (records.length < 2100) records.push(chainRecord(draft, records.at(-1), at));
    const columns = Object.keys(records.at(-1));
    await env.DB.prepare(
      `INSERT INTO audit_log (${columns}) SELECT ${columns.map((name) => `value ->> '${name}'`)} FROM json_each(?)`,
    )
      .bind(JSON.stringify(records.slice(start)))
      .run();
    const check = () => auditor.call("get_audit_log", { limit: 1 });
    expect(await check()).toMatchObject({
      chain_intact: true,
      verified_through_seq: 1000,
      unverified_records: 1100,
    });
    expect(await check()).toMatchObject({ chain_intact: true, verified_through_seq: 2000 });
    const exported = await group.records();
    expect(exported.slice(0, 2100)).toEqual(records);
  });
});

describe("the table", () => {
  test("refuses UPDATE, DELETE and INSERT OR REPLACE", async () => {
    const group = await newGroup();
    const before = await group.records();
    const run = (statement) => env.DB.prepare(`${statement} WHERE hotel_group_id = ?`).bind(group.id).run();
    await expect(run("UPDATE audit_log SET status = 'denied'")).rejects.toThrow("append-only");
    await expect(run("DELETE FROM audit_log")).rejects.toThrow("append-only");
    await expect(run("INSERT OR REPLACE INTO audit_log SELECT * FROM audit_log")).rejects.toThrow(
      "follow the head",
    );
    expect((await group.records()).slice(0, -1)).toEqual(before);
  });

  test("a call whose record cannot be written returns no data and changes nothing", async () => {
    const { group, desk } = await audited();
    const results = await whileInsertsFail({ groupId: group.id, table: "audit_log" }, async () => [
      await desk.attempt("lookup_booking", { booking_id: "B-1" }),
      await desk.attempt("lookup_booking", { booking_id: "NONE" }),
      await desk.attempt("issue_credit_request", CREDIT),
    ]);
    expect(results.map(outcomeOf)).toEqual(["unavailable", "unavailable", "unavailable"]);
    expect(JSON.stringify(results)).not.toMatch(/structuredContent|receipt|Okafor|disk/);
    expect(await requestsOf(group.id)).toEqual([]);
    expect(await desk.call("issue_credit_request", CREDIT)).toMatchObject({
      status: "issued",
      duplicate: false,
    });
  });

  test("a change that cannot be written is recorded as an error, and not as done", async () => {
    const { group, desk } = await audited();
    const result = await whileInsertsFail({ groupId: group.id, table: "requests" }, () =>
      desk.attempt("issue_credit_request", CREDIT),
    );
    expect(outcomeOf(result)).toBe("unavailable");
    const records = (await group.records()).filter(({ tool }) => tool === "issue_credit_request");
    expect(records).toMatchObject([{ status: "error", booking: "B-1" }]);
    expect(records[0].request).toBeUndefined();
  });
});
