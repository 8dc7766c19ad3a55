import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { ChainVerifier } from "../../src/engine/audit/verifier.ts";
import { MAX_QUEUED, Sequencer } from "../../src/engine/ledger/sequencer.ts";
import { asOperator, perform } from "../../src/engine/pipeline/operation.ts";
import { databaseOf } from "../../src/engine/store/database.ts";
import { revokeKey } from "../../src/features/access/operations/keys.ts";
import { markUsed } from "../../src/features/access/store/credentials.ts";
import { servicesOf } from "../../src/wiring.ts";
import { countEach, outcomeOf, race } from "../support/worker/assistant.ts";
import { requestsOf, whileInsertsFail } from "../support/worker/database.ts";
import { newGroup } from "../support/worker/group.ts";
import { postMcp, toolCall } from "../support/worker/http.ts";

const BOOKINGS = [{ booking_id: "B-1" }];

/** A sequencer beside the ledger object's own, as when an object overlaps its replacement. */
function secondSequencer(group, d1 = env.DB) {
  const sequencer = new Sequencer(databaseOf(d1, group.id), markUsed);
  const record = { hotel_group_id: group.id, role: "operator", subject: "s", args_sha256: "a", status: "ok" };
  return {
    commit: (entry) => sequencer.commit(entry),
    add: (detail, changes = []) =>
      sequencer.commit({ record: { ...record, tool: "probe", detail }, changes }),
  };
}

/** The details of the probes' records, after checking the whole chain. */
async function probesInChain(group) {
  const records = await group.records();
  const verifier = new ChainVerifier();
  for (const record of records) verifier.add(record);
  expect(verifier.fault).toBeNull();
  return records.filter(({ tool }) => tool === "probe").map(({ detail }) => detail);
}

/** The real database, with `batch` passed through `intercept`. */
function withBatch(intercept) {
  return {
    prepare: (statement) => env.DB.prepare(statement),
    batch: (statements) => intercept(() => env.DB.batch(statements), statements),
  };
}

test("one call's failure fails no other that was made at the same time", async () => {
  const group = await newGroup({ bookings: BOOKINGS });
  const desk = await group.as("front_desk");
  const results = await whileInsertsFail(
    { groupId: group.id, table: "requests", when: "NEW.details = 'Cot 5'" },
    () =>
      race(10, (index) =>
        desk.attempt("create_booking_request", { booking_id: "B-1", kind: "other", details: `Cot ${index}` }),
      ),
  );
  expect(countEach(results.map(outcomeOf))).toEqual({ ok: 9, unavailable: 1 });
  expect(await requestsOf(group.id)).toHaveLength(9);
});

test("within one batch, a broken change and a lost race each fail alone", async () => {
  const group = await newGroup();
  const { add } = secondSequencer(group);
  const commits = await Promise.all([
    add("a"),
    add("b"),
    add("broken", [{ kind: "write", sql: "DELETE FROM no_such_table", params: [] }]),
    add("c"),
    add("late", [{ kind: "precondition", sql: "1 = 2", params: [] }]),
    add("d"),
  ]);
  expect(commits.map(({ outcome }) => outcome).join(" ")).toBe(
    "committed committed failed committed raced committed",
  );
  expect(await probesInChain(group)).toEqual(["a", "b", "c", "d"]);
});

test("a batch whose reply was lost is not written twice", async () => {
  const group = await newGroup();
  let loseReply = false;
  const { add } = secondSequencer(
    group,
    withBatch(async (write) => {
      const results = await write();
      if (loseReply) throw new Error("D1_ERROR: Network connection lost.");
      return results;
    }),
  );
  await add("a");
  loseReply = true;
  expect((await add("b")).outcome).toBe("committed");
  expect(await probesInChain(group)).toEqual(["a", "b"]);
});

test.each([1, 2])(
  "a batch that lands just before try %d after its error is not written twice",
  async (tries) => {
    const group = await newGroup();
    const writes = [];
    const { add } = secondSequencer(
      group,
      withBatch(async (write, [{ statement }]) => {
        if (!statement.startsWith("INSERT INTO audit_log") || writes.push(write) === 1) return write();
        if (writes.length === 2 + tries) await writes[1]();
        if (writes.length >= 2 + tries) return write();
        // A record that is made again later then differs from the first.
        await scheduler.wait(5);
        throw new Error("D1_ERROR: Network connection lost.");
      }),
    );
    const details = ["a", "b", "c", "d", "e"];
    const commits = await Promise.all(details.map((detail) => add(detail)));
    expect(await probesInChain(group)).toEqual(details);
    const probes = (await group.records()).filter(({ tool }) => tool === "probe");
    expect(probes).toMatchObject(commits.map(({ receipt }) => receipt));
  },
);

test("an outage fails what waits, a full queue refuses at once, and the ledger recovers", async () => {
  const group = await newGroup();
  let outage = Promise.withResolvers();
  const { add } = secondSequencer(
    group,
    withBatch((write) => outage?.promise ?? write()),
  );
  const waiting = race(MAX_QUEUED + 1, () => add("lost"));
  expect(await add("one too many")).toEqual({ outcome: "failed" });
  outage.reject(new Error("D1_ERROR: overloaded"));
  expect(countEach((await waiting).map(({ outcome }) => outcome))).toEqual({ failed: MAX_QUEUED + 1 });
  outage = null;
  await add("a");
  expect(await probesInChain(group)).toEqual(["a"]);
});

test("two sequencers on one group keep one chain", async () => {
  const group = await newGroup({ bookings: BOOKINGS });
  const desk = await group.as("front_desk");
  const { add } = secondSequencer(group);
  for (const detail of ["a", "b", "c"]) {
    await Promise.all([add(detail), desk.call("lookup_booking", { booking_id: "B-1" })]);
  }
  expect(await probesInChain(group)).toEqual(["a", "b", "c"]);
});

test("a key revoked through one sequencer is refused by the other", async () => {
  const group = await newGroup({ bookings: BOOKINGS });
  const desk = await group.as("front_desk");
  await desk.call("lookup_booking", { booking_id: "B-1" });
  const services = { ...servicesOf(env), commit: secondSequencer(group).commit };
  await perform(await asOperator(services, group.id), revokeKey, { key: desk.keyId });
  expect((await postMcp(toolCall("lookup_booking", { booking_id: "B-1" }), desk)).status).toBe(401);
});
