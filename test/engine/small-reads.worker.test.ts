import { env } from "cloudflare:workers";
import { sql } from "drizzle-orm";
import { expect, onTestFinished, test, vi } from "vitest";
import { LedgerObject } from "../../src/engine/ledger/ledger.ts";
import { Sequencer } from "../../src/engine/ledger/sequencer.ts";
import { databaseOf } from "../../src/engine/store/database.ts";
import { markUsed } from "../../src/features/access/store/credentials.ts";
import { outcomeOf } from "../support/worker/assistant.ts";
import { newGroup } from "../support/worker/group.ts";
import { abort, ledgerOf } from "../support/worker/outbox.ts";
import { statementLog } from "../support/worker/query-plans.ts";

const selecting = (more) => ({
  sql: `SELECT value${more} FROM json_each(?)`,
  params: [sql.placeholder("keys")],
});
const ECHO = selecting("");
const echo = (...keys) => ({ query: ECHO, keyName: "value", keys });
const BROKEN = { ...echo("not JSON"), query: selecting(", json(value)") };

/** The statements of each batch that names the group or is made of these tests' reads. */
function watchBatches(group) {
  const spy = vi.spyOn(Object.getPrototypeOf(env.DB), "batch");
  onTestFinished(() => spy.mockRestore());
  const isOurs = (batch) => JSON.stringify(batch).includes(group.id);
  return () => spy.mock.calls.map(([batch]) => batch).filter(isOurs);
}

/** Passes each batch through `intercept` until the test ends. */
function interceptBatches(intercept) {
  const database = Object.getPrototypeOf(env.DB);
  const { batch } = database;
  const spy = vi.spyOn(database, "batch").mockImplementation(function (statements) {
    return intercept(() => batch.call(this, statements), statements);
  });
  onTestFinished(() => spy.mockRestore());
}

const appendsTo = (group, [{ statement, params }]) =>
  statement.startsWith("INSERT INTO audit_log") && params[0].includes(group.id);

async function newSequencer() {
  const group = await newGroup();
  const sequencer = new Sequencer(databaseOf(env.DB, group.id), markUsed);
  const record = { hotel_group_id: group.id, role: "system", subject: "s", args_sha256: "a" };
  const commit = (changes = []) =>
    sequencer.commit({ record: { ...record, tool: "probe", status: "ok", detail: "done" }, changes });
  await commit();
  // A commit is answered a moment before the sequencer falls idle.
  await scheduler.wait(0);
  return { group, sequencer, commit };
}

test("reads and commits that wait together make one trip, and each read gets its own rows", async () => {
  const { group, sequencer, commit } = await newSequencer();
  const batches = watchBatches(group);
  const [, one, second, other, same, none] = await Promise.all([
    sequencer.read(echo(group.id)),
    sequencer.read(echo("a")),
    commit(),
    sequencer.read(echo("b", "c")),
    sequencer.read({ ...echo("a"), query: selecting(", 1 AS more") }),
    sequencer.read(echo()),
  ]);
  expect(second.outcome).toBe("committed");
  expect([one, other, same, none]).toEqual([
    [{ value: "a" }],
    [{ value: "b" }, { value: "c" }],
    [{ value: "a", more: 1 }],
    [],
  ]);
  // The second holds the record, and one statement for each of the two queries.
  expect(batches().map(({ length }) => length)).toEqual([1, 3]);
});

test("a read that fails takes neither the commit nor another read with it", async () => {
  const { group, sequencer, commit } = await newSequencer();
  const [, broken, committed, sound] = await Promise.allSettled([
    sequencer.read(echo("a")),
    sequencer.read(BROKEN),
    commit(),
    sequencer.read(echo("b")),
  ]);
  expect(String(broken.reason)).toContain("malformed JSON");
  expect([committed.value.outcome, sound.value]).toEqual(["committed", [{ value: "b" }]]);
  expect((await group.records()).filter(({ tool }) => tool === "probe")).toHaveLength(2);
});

test("a commit that loses its race takes no read with it", async () => {
  const { sequencer, commit } = await newSequencer();
  const [, raced, rows] = await Promise.all([
    sequencer.read(echo("a")),
    commit([{ kind: "precondition", sql: "1 = 2", params: [] }]),
    sequencer.read(echo("b")),
  ]);
  expect([raced.outcome, rows]).toEqual(["raced", [{ value: "b" }]]);
});

test("a commit that carried a read, and lands after its error, is recorded once", async () => {
  const { group, sequencer, commit } = await newSequencer();
  let late = null;
  interceptBatches(async (write, statements) => {
    if (!appendsTo(group, statements)) return write();
    if (late) return late().then(write, write);
    late = write;
    // A record that is made again later then differs from the first.
    await scheduler.wait(5);
    throw new Error("D1_ERROR: Network connection lost.");
  });
  const [, committed, rows] = await Promise.all([
    sequencer.read(echo("a")),
    commit(),
    sequencer.read(echo("b")),
  ]);
  expect([committed.outcome, rows]).toEqual(["committed", [{ value: "b" }]]);
  expect((await group.records()).filter(({ tool }) => tool === "probe")).toHaveLength(2);
});

test("a read is answered while one commit after another fails before its batch", async () => {
  const { group, sequencer, commit } = await newSequencer();
  const failing = [];
  let rows = null;
  interceptBatches(async (write, statements) => {
    if (!JSON.stringify(statements).includes(group.id)) return write();
    if (rows === null && failing.length < 50) failing.push(commit());
    await scheduler.wait(5);
    throw new Error("D1_ERROR: overloaded");
  });
  await commit();
  rows = await sequencer.read(echo("a"));
  await Promise.all(failing);
  expect(rows).toEqual([{ value: "a" }]);
  expect(failing.length).toBeLessThan(50);
});

test("a lookup whose ledger is reset before it answers gives no result, and the log says so", async () => {
  const group = await newGroup({ bookings: [{ booking_id: "B-1" }] });
  const desk = await group.as("front_desk");
  let hasLanded = false;
  interceptBatches(async (write, statements) => {
    if (hasLanded || !appendsTo(group, statements)) return write();
    await write();
    hasLanded = true;
    return scheduler.wait(60_000);
  });
  const answer = desk.attempt("lookup_booking", { booking_id: "B-1" });
  await vi.waitUntil(() => hasLanded, 20_000);
  await abort(ledgerOf(group));
  expect(outcomeOf(await answer)).toBe("unavailable");
  const records = (await group.records()).filter(({ tool }) => tool === "lookup_booking");
  expect(records.map(({ code, status }) => code ?? status)).toEqual(["ok", "unavailable"]);
});

test("only a lookup by id runs in the ledger", async () => {
  const group = await newGroup({ bookings: [{ booking_id: "B-1", guest_email: "agent@example.com" }] });
  const desk = await group.as("front_desk");
  const spy = vi.spyOn(LedgerObject.prototype, "call");
  onTestFinished(() => spy.mockRestore());
  await desk.call("lookup_booking", { guest_email: "agent@example.com" });
  await desk.call("lookup_booking", { booking_id: "B-1" });
  expect(spy.mock.calls.map(([call]) => JSON.parse(call).args)).toEqual([{ booking_id: "B-1" }]);
});

test("lookups by id go through the ledger's batches, and one by email stays out of them", async () => {
  const ids = Array.from({ length: 8 }, (_, at) => `B-${at}`);
  const bookings = ids.map((booking_id) => ({ booking_id, guest_email: "agent@example.com" }));
  const group = await newGroup({ bookings });
  const desk = await group.as("front_desk");
  const batches = watchBatches(group);
  const lookedUp = () =>
    batches()
      .flat()
      .filter(({ statement }) => statement.includes('from "bookings"'))
      .flatMap(({ params }) => params.join().match(/B-\d/g) ?? "by email");

  const found = await Promise.all(ids.map((booking_id) => desk.call("lookup_booking", { booking_id })));
  expect(found.map(({ bookings: [booking] }) => booking.booking_id)).toEqual(ids);
  expect(new Set(lookedUp())).toEqual(new Set(ids));

  expect((await desk.call("lookup_booking", { guest_email: "agent@example.com" })).total_count).toBe(8);
  expect(lookedUp()).not.toContain("by email");
});

test.each([
  ["front_desk", {}],
  ["front_desk", { properties: ["beach"] }],
  ["guest", {}],
])("a lookup by id seeks that id, for %s %j", async (role, limits) => {
  const group = await newGroup({ bookings: [{ booking_id: "B-1" }] });
  const caller = await group.as(role, limits);
  const log = statementLog();
  onTestFinished(log.watch());
  await caller.call("lookup_booking", { booking_id: "B-1" });
  const [query, values] = [...log.seen].find(([seen]) => seen.includes('from "bookings"'));
  const { results } = await env.DB.prepare(`EXPLAIN QUERY PLAN ${query}`)
    .bind(...values)
    .all();
  expect(results.map(({ detail }) => detail)).toContain(
    "SEARCH bookings USING PRIMARY KEY (hotel_group_id=? AND booking_id=?)",
  );
});

test("callers who ask for one id at the same moment each get only what they may see", async () => {
  const atLodge = { booking_id: "B-1", property: "lodge", guest_email: "other@example.com" };
  const group = await newGroup({ bookings: [{ booking_id: "B-1" }, atLodge] });
  const desk = await group.as("front_desk");
  const asking = [
    [desk, {}],
    [desk, { property: "lodge" }],
    [await group.as("front_desk", { properties: ["lodge"] }), {}],
    [await group.as("guest"), {}],
    [desk, { property: "beach" }],
  ];
  const found = await Promise.all(
    asking.map(([caller, more]) => caller.call("lookup_booking", { booking_id: "b-1", ...more })),
  );
  expect(found.map(({ bookings }) => bookings.map(({ property }) => property))).toEqual([
    ["lodge", "beach"],
    ["lodge"],
    ["lodge"],
    ["beach"],
    ["beach"],
  ]);
});
