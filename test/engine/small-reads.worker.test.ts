import { env } from "cloudflare:workers";
import { expect, onTestFinished, test, vi } from "vitest";
import { Sequencer } from "../../src/engine/ledger/sequencer.ts";
import { databaseOf } from "../../src/engine/store/database.ts";
import { markUsed } from "../../src/features/access/store/credentials.ts";
import { newGroup } from "../support/worker/group.ts";

const echo = (value) => ({ sql: "SELECT ? AS value", params: [value] });
const BROKEN = { sql: "SELECT json('not JSON') AS value", params: [] };

/** The statements of each batch that names the group or is made of these tests' reads. */
function watchBatches(group) {
  const spy = vi.spyOn(Object.getPrototypeOf(env.DB), "batch");
  onTestFinished(() => spy.mockRestore());
  const isOurs = (batch) => JSON.stringify(batch).includes(group.id);
  return () => spy.mock.calls.map(([batch]) => batch).filter(isOurs);
}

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
  const [, one, second, other] = await Promise.all([
    sequencer.read(echo(group.id)),
    sequencer.read(echo(1)),
    commit(),
    sequencer.read(echo(2)),
  ]);
  expect([one, second.outcome, other]).toEqual([[{ value: 1 }], "committed", [{ value: 2 }]]);
  expect(batches().map(({ length }) => length)).toEqual([1, 3]);
});

test("a read that fails takes neither the commit nor another read with it", async () => {
  const { group, sequencer, commit } = await newSequencer();
  const [, broken, committed, sound] = await Promise.allSettled([
    sequencer.read(echo(0)),
    sequencer.read(BROKEN),
    commit(),
    sequencer.read(echo(1)),
  ]);
  expect(String(broken.reason)).toContain("malformed JSON");
  expect([committed.value.outcome, sound.value]).toEqual(["committed", [{ value: 1 }]]);
  expect((await group.records()).filter(({ tool }) => tool === "probe")).toHaveLength(2);
});

test("a commit that loses its race takes no read with it", async () => {
  const { sequencer, commit } = await newSequencer();
  const [, raced, rows] = await Promise.all([
    sequencer.read(echo(0)),
    commit([{ kind: "precondition", sql: "1 = 2", params: [] }]),
    sequencer.read(echo(1)),
  ]);
  expect([raced.outcome, rows]).toEqual(["raced", [{ value: 1 }]]);
});

test("lookups by id go through the ledger's batches, and one by email stays out of them", async () => {
  const ids = Array.from({ length: 8 }, (_, at) => `B-${at}`);
  const bookings = ids.map((booking_id) => ({ booking_id, guest_email: "agent@example.com" }));
  const group = await newGroup({ bookings });
  const desk = await group.as("front_desk");
  const batches = watchBatches(group);
  const lookups = () =>
    batches()
      .flat()
      .filter(({ statement }) => statement.includes('from "bookings"'));

  const found = await Promise.all(ids.map((booking_id) => desk.call("lookup_booking", { booking_id })));
  expect(found.map(({ bookings: [booking] }) => booking.booking_id)).toEqual(ids);
  expect(lookups()).toHaveLength(8);

  expect((await desk.call("lookup_booking", { guest_email: "agent@example.com" })).total_count).toBe(8);
  expect(lookups()).toHaveLength(8);
});
