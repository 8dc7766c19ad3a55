import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { ChainVerifier } from "../../src/engine/audit/verifier.ts";
import { MAX_QUEUED } from "../../src/engine/ledger/sequencer.ts";
import { countEach, outcomeOf, race } from "../support/worker/assistant.ts";
import { atConsole } from "../support/worker/console.ts";
import { requestsOf } from "../support/worker/database.ts";
import { newGroup } from "../support/worker/group.ts";
import { LIST_TOOLS, postMcp, send, toolCall, tryAdmin } from "../support/worker/http.ts";

const BOOKINGS = [{ booking_id: "B-1" }];
const LOOKUP = ["lookup_booking", { booking_id: "B-1" }];
const REQUEST = ["create_booking_request", { booking_id: "B-1", kind: "other", details: "A cot" }];
const SEARCH = ["search_policy", { question: "Can I bring my dog?", property: "beach" }];

// The Worker and its objects each have a binding of their own, but share these.
const DATABASE = Object.getPrototypeOf(env.DB);
const STATEMENT = Object.getPrototypeOf(env.DB.prepare("SELECT 1"));

/** While `work` runs, every query fails as it does when D1 is out of reach. */
async function duringOutage(work) {
  const reads = ["all", "raw", "run", "first"].map((method) => vi.spyOn(STATEMENT, method));
  const queries = [...reads, vi.spyOn(DATABASE, "batch")];
  for (const query of queries) query.mockRejectedValue(new Error("D1_ERROR: Network connection lost."));
  try {
    return await work();
  } finally {
    for (const query of queries) query.mockRestore();
  }
}

/** All that a caller gets: no data and no receipt. */
function expectUnavailable(result) {
  expect(result.isError).toBe(true);
  expect(result.content).toEqual([
    { type: "text", text: expect.stringMatching(/^unavailable: .*Try again/) },
  ]);
  expect(result.structuredContent).toBeUndefined();
  expect(JSON.stringify(result)).not.toMatch(/Okafor|D1_|receipt/);
}

async function expectWholeChain(group) {
  const verifier = new ChainVerifier();
  for (const record of await group.records()) verifier.add(record);
  expect(verifier.fault).toBeNull();
}

describe("while D1 fails", () => {
  test("a known caller's reads, writes and refusals are unavailable, and then work again", async () => {
    const group = await newGroup({ bookings: BOOKINGS });
    const desk = await group.as("front_desk");
    await desk.call(...LOOKUP);
    const calls = [LOOKUP, REQUEST, SEARCH, ["get_audit_log"], ["lookup_booking", {}]];

    const results = await duringOutage(() => Promise.all(calls.map((call) => desk.attempt(...call))));
    results.forEach(expectUnavailable);

    expect(await requestsOf(group.id)).toEqual([]);
    await desk.call(...LOOKUP);
    await desk.call(...REQUEST);
    expect(await requestsOf(group.id)).toHaveLength(1);
    await expectWholeChain(group);
  });

  test("a key that was never seen is not mistaken for a bad one", async () => {
    const group = await newGroup({ bookings: BOOKINGS });
    const key = await group.api("POST", "/keys", { role: "front_desk", email: "new@example.com" });
    const attempt = async (call) => (await (await postMcp(toolCall(...call), key)).json()).result;

    await duringOutage(async () => {
      for (const call of [LOOKUP, REQUEST]) expectUnavailable(await attempt(call));
      const listing = await postMcp(LIST_TOOLS, key);
      expect([listing.status, listing.headers.get("Retry-After")]).toEqual([503, "5"]);
      expect((await listing.json()).error.message).toMatch(/^unavailable: /);
    });
    expect(outcomeOf(await attempt(LOOKUP))).toBe("ok");
  });

  test("the public endpoint is unavailable to old and new visitors alike", async () => {
    const group = await newGroup();
    await group.api("PATCH", "", { public_endpoint: true });
    const path = `/public/${group.id}/mcp`;
    const attempt = async (address) => {
      const response = await postMcp(toolCall("list_activities", { property: "beach" }), {
        path,
        headers: { "CF-Connecting-IP": address },
      });
      return (await response.json()).result;
    };
    await attempt("192.0.2.1");
    const visitAll = () => Promise.all(["192.0.2.1", "192.0.2.2"].map(attempt));

    (await duringOutage(visitAll)).forEach(expectUnavailable);
    expect((await visitAll()).map(outcomeOf)).toEqual(["ok", "ok"]);
  });

  test("/healthz, the operator's API and the console say so, and nobody is signed out", async () => {
    const group = await newGroup({ bookings: BOOKINGS });
    const manager = await atConsole(group, "manager");

    await duringOutage(async () => {
      const health = await send("/healthz");
      expect([health.status, (await health.json()).status]).toEqual([503, "unavailable"]);
      const { status, body } = await tryAdmin("GET", "/groups");
      expect([status, body.error.code]).toEqual([503, "unavailable"]);
      const page = await manager.get("bookings");
      expect(page.status).toBe(503);
      expect(page.text).toContain("cannot be read right now");
      expect(page.html).not.toMatch(/Okafor|D1_|select "/i);
    });
    expect(await (await send("/healthz")).json()).toEqual({ status: "ok" });
    expect(await manager.get("bookings")).toMatchObject({
      status: 200,
      path: `/console/${group.id}/bookings`,
    });
  });
});

test("a group whose queue is full is refused at once, and fails no other group's calls", async () => {
  const [flooded, neighbour] = await race(2, () => newGroup({ bookings: BOOKINGS }));
  const [inFlood, nextDoor] = await Promise.all([flooded.as("front_desk"), neighbour.as("front_desk")]);
  const record = { hotel_group_id: flooded.id, role: "operator", subject: "s", args_sha256: "a" };
  const entry = JSON.stringify({
    record: { ...record, tool: "flood", status: "ok", detail: "done" },
    changes: [],
  });

  // Holding the flood's first batch keeps the queue full for as long as the test needs.
  const flood = { isQueued: false, isHeld: true };
  onTestFinished(() => {
    flood.isHeld = false;
  });
  const writing = runInDurableObject(env.LEDGERS.getByName(flooded.id), async (ledger) => {
    const write = DATABASE.batch;
    const batch = vi.spyOn(DATABASE, "batch").mockImplementationOnce(async function (statements) {
      batch.mockRestore();
      flood.isQueued = true;
      while (flood.isHeld) await scheduler.wait(10);
      return write.call(this, statements);
    });
    const commits = await race(MAX_QUEUED + 11, () => ledger.commit(entry));
    return countEach(commits.map((commit) => JSON.parse(commit).outcome));
  });
  await expect.poll(() => flood.isQueued, { timeout: 20_000 }).toBe(true);

  expectUnavailable(await inFlood.attempt(...LOOKUP));
  await nextDoor.call(...LOOKUP);
  await nextDoor.call(...REQUEST);

  flood.isHeld = false;
  expect(await writing).toEqual({ committed: MAX_QUEUED + 1, failed: 10 });
  await inFlood.call(...LOOKUP);
});
