import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { runJobs } from "../../../src/engine/jobs/run.ts";
import { databaseOf } from "../../../src/engine/store/database.ts";
import { wholeGroup } from "../../../src/engine/store/scope.ts";
import { verifyEverything } from "../../../src/features/oversight/jobs/verify-log.ts";
import { AuditLog } from "../../../src/features/oversight/store/audit-log.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { advanceClock } from "../../support/worker/clock.ts";
import { behindTheTriggers } from "../../support/worker/database.ts";
import { newGroup } from "../../support/worker/group.ts";
import { lengthen } from "../../support/worker/long-log.ts";

const DAY_MS = 86_400_000;

async function audited() {
  const group = await newGroup({
    bookings: [{ booking_id: "B-1" }, { booking_id: "L-1", property: "lodge" }],
  });
  return { group, desk: await group.as("front_desk"), auditor: await group.as("auditor") };
}

async function hourly(group) {
  const services = servicesOf(env);

  expect(await runJobs(services, group.id)).toBe(0);
}

async function everyMatch(auditor, filter) {
  const { records, next_cursor: cursor } = await auditor.call("get_audit_log", { ...filter, limit: 100 });
  const older = cursor === null ? [] : await everyMatch(auditor, { ...filter, cursor });
  return [...records.map(({ seq }) => seq), ...older];
}

/** The rows that D1 says it read for one page. */
async function rowsReadFor(group, filter) {
  const queries = [];
  const prepare = (text) => ({
    bind(...values) {
      queries.push(env.DB.prepare(text).bind(...values));
      return queries.at(-1);
    },
  });
  const log = new AuditLog(wholeGroup(databaseOf({ prepare, batch: (all) => env.DB.batch(all) }, group.id)));
  await log.list(filter, { limit: 20 }, await log.state());
  return (await env.DB.batch(queries)).reduce((sum, { meta }) => sum + meta.rows_read, 0);
}

describe("filters", () => {
  test("say who opened a booking, also in a list, before and after it is indexed", async () => {
    const { group, desk, auditor } = await audited();
    await desk.call("lookup_booking", { booking_id: "L-1" });
    await desk.call("lookup_booking", { booking_id: "B-1" });
    await desk.call("lookup_booking", { guest_email: "ada@example.com" });
    const { records } = await auditor.call("get_audit_log", { booking_id: "L-1" });
    expect(records).toMatchObject([{ bookings: expect.arrayContaining(["lodge/L-1"]) }, { booking: "L-1" }]);
    const [person] = /[^\s(]+@[^\s)]+/.exec(records[0].person);
    const indexed = await auditor.call("get_audit_log", { booking_id: "L-1", property: "lodge", person });
    expect(indexed.records).toEqual(records);

    const ofLodge = await group.as("auditor", { properties: ["lodge"] });
    expect(await everyMatch(ofLodge, { booking_id: "L-1" })).toEqual([records[1].seq]);
    expect(await everyMatch(ofLodge, { booking_id: "B-1" })).toEqual([]);
    const [{ property }] = (await auditor.call("get_audit_log", { booking_id: "B-1" })).records.slice(1);
    expect(await ofLodge.refusal("get_audit_log", { property })).toMatch(/^not_found:/);
    expect((await auditor.call("get_audit_log", { tool: "key.create" })).records[0].person).toBe(
      "The operator",
    );
  });

  test.each([
    [{ from: "yesterday" }, /^invalid:.*write a date/],
    [{ from: "2026-03-02", to: "2026-03-01" }, /^invalid: from is later/],
    [{ person: "Ada" }, /^invalid: person/],
    [{ person: "nobody@example.com" }, /^not_found:/],
  ])("refuse %j", async (filter, refusal) => {
    expect(await (await audited()).auditor.refusal("get_audit_log", filter)).toMatch(refusal);
  });

  test(
    "miss nothing in a long log, and read few of its rows",
    { tags: ["slow"] },
    async () => {
      const { group, auditor } = await audited();
      const records = await lengthen(group, 13_000, (seq) => ({
        // The clock jumps back now and then.
        at: new Date(
          Date.UTC(2020, 0, 1) + Math.floor((seq % 997 === 0 ? 0 : seq) / 500) * DAY_MS,
        ).toISOString(),
        ...(seq % 4000 === 100 && { booking: "RARE" }),
        ...(seq % 90 === 0 && { request: "OFTEN" }),
        ...(seq % 700 === 0 && { status: "denied" }),
      }));
      const cases = [
        [{ booking_id: "RARE" }, ({ booking }) => booking],
        [{ request_id: "OFTEN" }, ({ request }) => request],
        [{ request_id: "OFTEN", status: "denied" }, ({ request, status }) => request && status === "denied"],
        [{ to: "2020-01-01" }, ({ at }) => at < "2020-01-02"],
        [{ from: "2020-01-05T01:00:00+01:00", to: "2020-01-05" }, ({ at }) => at.startsWith("2020-01-05")],
      ];
      const expected = (matches) =>
        records
          .filter(matches)
          .map(({ seq }) => seq)
          .reverse();
      expect(await everyMatch(auditor, cases[0][0])).toEqual(expected(cases[0][1]));
      await hourly(group);
      for (const [filter, matches] of cases)
        expect(await everyMatch(auditor, filter)).toEqual(expected(matches));

      expect(await rowsReadFor(group, {})).toBeLessThan(30);
      expect(await rowsReadFor(group, { booking: "RARE" })).toBeLessThan(350);
      expect(await rowsReadFor(group, { from: "2020-01-05", to: "2020-01-06" })).toBeLessThan(1200);
      expect(await rowsReadFor(group, { tool: "filler" })).toBeLessThan(2300);
      expect((await auditor.call("get_audit_log", { tool: "filler" })).total_count_capped).toBe(true);
    },
    60_000,
  );
});

describe("the daily pass", () => {
  test(
    "runs once a day, mends the index, and announces an old edit once",
    { tags: ["slow"] },
    async () => {
      const { group, auditor } = await audited();
      await lengthen(group, 1200, (seq) => (seq === 50 ? { booking: "OLD" } : {}));
      await hourly(group);
      await hourly(group);
      const passes = await auditor.call("get_audit_log", { tool: "audit.verify_all" });
      expect(passes).toMatchObject({ total_count: 1, fully_verified_at: expect.any(String) });

      await env.DB.prepare("DELETE FROM audit_blocks WHERE hotel_group_id = ?").bind(group.id).run();
      advanceClock(DAY_MS);
      await hourly(group);
      expect(await everyMatch(auditor, { booking_id: "OLD" })).toEqual([50]);

      await behindTheTriggers(
        "UPDATE audit_log SET role = 'guest' WHERE hotel_group_id = ? AND seq = 60",
        group.id,
      );
      advanceClock(DAY_MS);
      const database = databaseOf(env.DB, group.id);
      const due = () =>
        verifyEverything.due({ database, scope: wholeGroup(database), now: new Date().toISOString() });
      const headline = "The audit log's chain is broken at record 60";
      const [{ changes }] = await due();
      expect(changes.filter(({ queuesEffect }) => queuesEffect).map(({ params }) => params.join())).toEqual([
        expect.stringContaining(headline),
      ]);
      await hourly(group);
      expect(await due()).toEqual([]);
      expect(await auditor.call("get_audit_log")).toMatchObject({ chain_intact: false, first_bad_seq: 60 });
    },
    60_000,
  );
});
