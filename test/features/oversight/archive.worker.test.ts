import { env } from "cloudflare:workers";
import { gunzipSync, gzipSync } from "node:zlib";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { LogVerifier } from "../../../src/engine/audit/log-verifier.ts";
import { chainRecord } from "../../../src/engine/audit/record.ts";
import { runJobs } from "../../../src/engine/jobs/run.ts";
import { asOperator, perform } from "../../../src/engine/pipeline/operation.ts";
import { Activity } from "../../../src/features/access/store/activity.ts";
import { archiveLog } from "../../../src/features/oversight/operations/archive.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { backUp, lose, restore } from "../../support/worker/backup.ts";
import { advanceClock } from "../../support/worker/clock.ts";
import { atConsole } from "../../support/worker/console.ts";
import { behindTheTriggers, whileInsertsFail } from "../../support/worker/database.ts";
import { newGroup } from "../../support/worker/group.ts";
import { admin, tryAdmin } from "../../support/worker/http.ts";
import { lengthen } from "../../support/worker/long-log.ts";
import { fakeAddresses, ringUntil } from "../../support/worker/outbox.ts";
import { overrideSettings } from "../../support/worker/settings.ts";

const DAY_MS = 86_400_000;
const SLOW = { tags: ["slow"] };
const AUDIT_SIGNING_KEY = "a".repeat(64);

beforeEach(() => overrideSettings({ AUDIT_SIGNING_KEY }));

const step = (group, order) => tryAdmin("POST", `/groups/${group.id}/audit/archive`, order);
const hourly = (group, bindings = env) => runJobs(servicesOf(bindings), group.id);
const objectsOf = async ({ id }) =>
  (await env.ARCHIVE.list({ prefix: `${id}/` })).objects.map(({ key }) => key);
const ask = (group, what, table) =>
  env.DB.prepare(`SELECT ${what} AS value FROM ${table} WHERE hotel_group_id = ?`)
    .bind(group.id)
    .first("value");
const oldestInD1 = (group) => ask(group, "min(seq)", "audit_log");

async function archive(group, goal) {
  const { archived_through } = await group.api("POST", "/audit/archive", { keep: 0, goal });
  if (archived_through < goal) await archive(group, goal);
}

async function logOf(size, factsAt) {
  const group = await newGroup();
  const auditor = await group.as("auditor");
  await lengthen(group, size, factsAt);
  return { group, auditor, before: await group.records() };
}

async function verdictOn(group) {
  const { checkpoints } = await group.api("GET", "/checkpoints");
  const publicKeys = [(await admin("GET", "/public-key")).public_key];
  const verifier = new LogVerifier({ checkpoints, publicKeys, receipts: [] });
  for (const record of await group.records()) verifier.add(record);
  return verifier.verdict();
}

async function expectWhole(group, before) {
  expect((await group.records()).slice(0, before.length)).toEqual(before);
  expect(await verdictOn(group)).toMatchObject({ intact: true });
}

/** Replaces a method of the bucket until it is mended. `fake` gets the real one first. */
function breakBucket(method, fake) {
  const real = env.ARCHIVE[method].bind(env.ARCHIVE);
  const spy = vi.spyOn(env.ARCHIVE, method).mockImplementation((...args) => fake(real, ...args));
  onTestFinished(() => spy.mockRestore());
  return () => spy.mockRestore();
}

const down = () => Promise.reject(new Error("R2 is down"));

async function everyMatch(auditor, filter) {
  const page = await auditor.call("get_audit_log", { ...filter, limit: 30 });
  const cursor = page.next_cursor;
  return [...page.records, ...(cursor === null ? [] : await everyMatch(auditor, { ...filter, cursor }))];
}

describe("archiving", () => {
  test("moves all but the newest records into a segment that ends at a signed checkpoint", async () => {
    const { group, auditor, before } = await logOf(200, (seq) => ({ request: `R-${seq}` }));
    await auditor.call("get_audit_log", {});
    expect((await step(group, { keep: 52 })).body).toMatchObject({ archived_through: 150 });
    expect(await oldestInD1(group)).toBe(151);

    const [key] = await objectsOf(group);
    const lines = String(gunzipSync(await (await env.ARCHIVE.get(key)).bytes()))
      .trimEnd()
      .split("\n");
    expect(lines.map((line) => JSON.parse(line))).toEqual(before.slice(0, 150));
    expect(await verdictOn(group)).toMatchObject({ intact: true, signer: "verified", signed_through: 150 });

    expect(await hourly(group)).toBe(0);
    expect(await ask(group, "sum(term GLOB 'request:*')", "audit_blocks")).toBe(50);
    await expectWhole(group, before);
  });

  test("leaves no other way to delete a record", async () => {
    const { group, before } = await logOf(20);
    await archive(group, 10);
    const run = (statement) => env.DB.prepare(statement).bind(group.id).run();
    for (const statement of [
      "DELETE FROM audit_log WHERE hotel_group_id = ? AND seq = 11",
      "DELETE FROM audit_segments WHERE hotel_group_id = ?",
      "UPDATE audit_segments SET last_seq = 15 WHERE hotel_group_id = ?",
    ]) {
      await expect(run(statement)).rejects.toThrow("append-only");
    }
    const unsigned = `INSERT INTO audit_segments VALUES (?, 15, 11, '${before[14].hash}', '', 0, '', '')`;
    await expect(run(unsigned)).rejects.toThrow("end at a checkpoint");
  });

  test("twice at once moves each record once", async () => {
    const { group, before } = await logOf(60);
    const steps = await Promise.all([30, 30, 45].map((goal) => step(group, { keep: 0, goal })));
    expect(steps.map(({ status }) => status)).toEqual([200, 200, 200]);
    expect(await ask(group, "sum(last_seq - first_seq + 1)", "audit_segments")).toBe(45);
    await expectWhole(group, before);
  });

  const inBucket = (method, fake) => async (_, work) => work().finally(breakBucket(method, fake));
  const inTable = (table) => (group, work) => whileInsertsFail({ groupId: group.id, table }, work);
  test.each([
    ["the bucket cannot be read", inBucket("get", down)],
    ["the upload fails", inBucket("put", down)],
    ["the upload's reply is lost", inBucket("put", (put, ...args) => put(...args).then(down))],
    ["the upload is dropped", inBucket("put", async () => ({}))],
    ["the upload is garbled", inBucket("put", (put, key, body) => put(key, Uint8Array.from(body).reverse()))],
    ["reading back fails", inBucket("get", async (get, key) => (await get(key)) && down())],
    ["its record cannot be written", inTable("audit_log")],
    ["the checkpoint cannot be stored", inTable("checkpoints")],
    ["the segment cannot be listed", inTable("audit_segments")],
    ["the batch fails after the delete", inTable("chain_checks")],
  ])("removes nothing when %s, and the next run finishes", async (_, whileFailing) => {
    const { group, before } = await logOf(30);
    const { body } = await whileFailing(group, () => step(group, { keep: 0, goal: 20 }));
    expect(body.error.code).toBe("unavailable");
    expect(await oldestInD1(group)).toBe(1);

    await archive(group, 20);
    expect(await oldestInD1(group)).toBe(21);
    expect(await objectsOf(group)).toHaveLength(1);
    await expectWhole(group, before);
  });

  test("stops at an edited record, and reports it", async () => {
    const { group } = await logOf(30);
    await behindTheTriggers(
      "UPDATE audit_log SET role = 'guest' WHERE hotel_group_id = ? AND seq = 12",
      group.id,
    );
    expect((await step(group, { keep: 0 })).body).toMatchObject({ archived_through: 0, first_bad_seq: 12 });
    expect(await ask(group, "first_bad_seq", "chain_checks")).toBe(12);
    expect(await objectsOf(group)).toEqual([]);
  });

  test("does not sign a rewrite with fresh hashes over what a check has seen", async () => {
    const { group, auditor } = await logOf(30);
    const { verified_through_seq: first_bad_seq } = await auditor.call("get_audit_log", {});
    const records = await group.records();
    let head = records[27];
    for (const { seq, at, hash, prev_hash, ...draft } of records.slice(28)) {
      head = chainRecord({ ...draft, detail: "rewritten" }, head, at);
      await behindTheTriggers(
        "UPDATE audit_log SET detail = 'rewritten', prev_hash = ?, hash = ? WHERE hotel_group_id = ? AND seq = ?",
        ...[head.prev_hash, head.hash, group.id, seq],
      );
    }
    expect((await step(group, { keep: 0 })).body).toMatchObject({ archived_through: 0, first_bad_seq });
    expect(await ask(group, "first_bad_seq", "chain_checks")).toBe(first_bad_seq);
  });
});

describe("by itself", () => {
  test("archives what is old, and nothing newer", async () => {
    const { group, before } = await logOf(30);
    advanceClock(91 * DAY_MS);
    expect(await hourly(group)).toBe(0);
    expect(await oldestInD1(group)).toBe(1);
    advanceClock(7 * DAY_MS);
    expect(await hourly(group)).toBe(0);
    expect(await oldestInD1(group)).toBe(before.length + 1);
    await expectWhole(group, before);
  });

  test("archives new records too once the database is large, also during a restore", SLOW, async () => {
    const { group, auditor, before } = await logOf(22_500, (seq) => ({ request: `R-${seq % 4000}` }));
    await hourly(group);
    expect(await oldestInD1(group)).toBe(1);
    await overrideSettings({ AUDIT_SIGNING_KEY, AUDIT_ARCHIVE_ABOVE_MB: "1" });
    expect(await hourly(group)).toBe(0);
    expect(await oldestInD1(group)).toBe(12_001);
    const found = await everyMatch(auditor, { request_id: "R-100" });
    expect(found.map(({ seq }) => seq)).toEqual([20_100, 16_100, 12_100, 8100, 4100, 100]);

    const backup = await backUp(group);
    await lose(group);
    await env.ARCHIVE.delete(await objectsOf(group));
    await restore(backup);
    expect(await oldestInD1(group)).toBe(12_001);
    await expectWhole(group, before);
  });

  test("without a bucket removes nothing, and warns once a week when the database is large", async () => {
    const { group } = await logOf(30);
    const chat = await fakeAddresses().webhook(group);
    const bare = { ...env, AUDIT_SIGNING_KEY, ARCHIVE: undefined };
    const warnings = () => ask(group, "sum(tool = 'alert.database_size')", "audit_log");
    advanceClock(100 * DAY_MS);
    expect(await hourly(group, bare)).toBe(0);
    expect(await warnings()).toBe(0);

    const large = { ...bare, AUDIT_ARCHIVE_ABOVE_MB: "0" };
    await hourly(group, large);
    await hourly(group, large);
    expect(await warnings()).toBe(1);
    await ringUntil(group, () => expect(chat.bodies).toEqual([expect.stringContaining("no R2 bucket")]));
    const operator = await asOperator(servicesOf(bare), group.id);
    await expect(perform(operator, archiveLog, { keep: 0 })).rejects.toThrow("no R2 bucket");
    expect(await oldestInD1(group)).toBe(1);
  });

  test("tells an admin in the console why a large database is not archived", async () => {
    const browser = await atConsole(await newGroup(), "admin");
    await overrideSettings({ AUDIT_SIGNING_KEY, AUDIT_ARCHIVE_ABOVE_MB: "0" });
    expect((await browser.get("admin/set-up")).text).not.toContain("The database holds");
    await overrideSettings({ AUDIT_SIGNING_KEY: "", AUDIT_ARCHIVE_ABOVE_MB: "0" });
    expect((await browser.get("admin/set-up")).text).toContain("the server has no signing key");
  });
});

describe("it is still one log", () => {
  const varied = (seq) => ({
    subject: String(seq % 3).repeat(64),
    status: seq % 7 === 0 ? "denied" : "ok",
    ...(seq % 11 === 0 && { removals: 2 }),
    ...[
      { property: "beach", booking: `B-${seq % 4}` },
      { property: "lodge", request: `R-${seq % 4}` },
      { bookings: ["beach/B-1", "lodge/B-2"] },
      { bookings: ["lodge/B-1"] },
      { property: "lodge", bookings: ["beach/B-2"] },
      {},
    ][seq % 6],
  });

  test("for each filter of a search, and for the control report", SLOW, async () => {
    const { group, auditor, before } = await logOf(150, varied);
    const { at } = before[100];
    const filters = [
      ...[{}, { status: "denied" }, { person: "1".repeat(64) }, { request_id: "R-1" }, { booking_id: "B-1" }],
      ...[
        { property: "lodge", booking_id: "B-2" },
        { tool: "key.create" },
        { from: at, to: at },
        { to: "2001-01-01" },
      ],
    ];
    const readers = [auditor, await group.as("auditor", { properties: ["lodge"] })];
    async function everythingSeen() {
      const seen = [];
      for (const reader of readers) {
        for (const filter of filters)
          seen.push((await everyMatch(reader, filter)).filter(({ seq }) => seq <= 150));
        seen.push((await reader.call("get_audit_log", { status: "denied", limit: 2 })).total_count);
        seen.push((await reader.call("get_control_report", {})).weeks);
      }
      return seen;
    }
    const seen = await everythingSeen();
    expect(seen[0]).toHaveLength(150);
    expect(seen[filters.length + 1].at(-1).denials).toBe(21);
    for (const goal of [40, 70, 100]) await archive(group, goal);
    expect(await everythingSeen()).toEqual(seen);
  });

  test("for who has signed in or acted", async () => {
    const group = await newGroup();
    await group.as("manager");
    await env.DB.prepare("UPDATE credentials SET last_used_at = NULL WHERE hotel_group_id = ?")
      .bind(group.id)
      .run();
    const subject = await ask(group, "subject", "people");
    await lengthen(group, 20, () => ({ tool: "sign_in", subject }));
    await group.records();
    await archive(group, 20);
    const activity = new Activity(servicesOf(env).database(group.id));
    expect((await activity.arrived()).size).toBe(1);
    expect(await activity.neverActed({ subject })).toBeUndefined();
    expect(await activity.neverActed({ subject: "another" })).toBeDefined();
  });

  const edited = async (key) => {
    const text = String(gunzipSync(await (await env.ARCHIVE.get(key)).bytes()));
    await env.ARCHIVE.put(key, gzipSync(text.replace("filler", "killer")));
  };
  const remove = (key) => env.ARCHIVE.delete(key);
  test.each([
    ["missing", "the daily pass", remove, ({ group }) => hourly(group)],
    ["altered", "the daily pass", edited, ({ group }) => hourly(group)],
    ["missing", "a search", remove, ({ auditor }) => auditor.call("get_audit_log", { tool: "filler" })],
    ["altered", "an export", edited, ({ group }) => group.records()],
  ])("so a segment that is %s is a broken chain to %s", SLOW, async (_, __, damage, read) => {
    const log = await logOf(1050);
    for (const goal of [20, 40, 1040]) await archive(log.group, goal);
    await damage((await objectsOf(log.group))[1]);
    await read(log);
    expect(await ask(log.group, "first_bad_seq", "chain_checks")).toBe(21);
    expect(await verdictOn(log.group)).toMatchObject({ intact: false, first_bad_seq: 21 });
    await expect(backUp(log.group)).rejects.toThrow("audit record 21 is missing");
  });

  test("and a check of an emptied bucket stops at the first segment", async () => {
    const { group } = await logOf(40);
    for (const goal of [10, 20, 30]) await archive(group, goal);
    const get = vi.fn(async () => null);
    breakBucket("get", get);
    expect(await group.api("POST", "/audit/check", {})).toMatchObject({ finished: true, first_bad_seq: 1 });
    expect(get).toHaveBeenCalledTimes(1);
  });

  test("and a page that lacks a record does not call the chain intact", async () => {
    const { group, auditor } = await logOf(1050);
    await group.api("POST", "/audit/check", {});
    await behindTheTriggers("DELETE FROM audit_log WHERE hotel_group_id = ? AND seq = 1048", group.id);
    const page = await auditor.call("get_audit_log", {});
    expect(page).toMatchObject({ chain_intact: false, first_bad_seq: 1048 });
  });

  test("and a bucket that cannot be reached is neither broken nor fine", async () => {
    const { group, auditor, before } = await logOf(30);
    await archive(group, 20);
    const mend = breakBucket("get", down);
    expect(await auditor.refusal("get_audit_log", {})).toMatch(/^unavailable:.*could not check/);
    expect((await tryAdmin("GET", `/groups/${group.id}/audit`)).body.error.code).toBe("unavailable");
    expect(await hourly(group)).toBeGreaterThan(0);
    expect(await ask(group, "max(size)", "checkpoints")).toBeGreaterThan(30);
    expect(await ask(group, "max(pass_finished_at)", "audit_progress")).toBeNull();

    mend();
    expect(await auditor.call("get_audit_log", {})).toMatchObject({ chain_intact: true });
    await expectWhole(group, before);
  });
});
