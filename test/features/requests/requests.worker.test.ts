import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { runJobs } from "../../../src/engine/jobs/run.ts";
import { DAY_MS } from "../../../src/kernel/dates.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { countEach, outcomeOf, race } from "../../support/worker/assistant.ts";
import { advanceClock } from "../../support/worker/clock.ts";
import { requestsOf, whileInsertsFail } from "../../support/worker/database.ts";
import { newGroup } from "../../support/worker/group.ts";

async function staffed() {
  const group = await newGroup({ bookings: [{ booking_id: "B-1" }] });
  const [guest, desk, manager] = [
    await group.as("guest"),
    await group.as("front_desk"),
    await group.as("manager"),
  ];
  return { group, guest, desk, manager };
}

const ask = (who, details = "Until two") =>
  who.call("create_booking_request", { booking_id: "B-1", kind: "other", details });
const credit = (who, amount) =>
  who.call("issue_credit_request", { booking_id: "B-1", amount, reason: "Noise" });
const update = async (who, { request_id }, action, more) =>
  outcomeOf(await who.attempt("update_request", { request_id, action, ...more }));
const statuses = async (who, filter) =>
  (await who.call("list_requests", filter)).requests.map(({ status }) => status).sort();

test("a guest sees and withdraws only what they asked for", async () => {
  const { guest, desk } = await staffed();
  const [own, staffs] = [await ask(guest), await ask(desk)];
  const { requests } = await guest.call("list_requests");
  expect(requests).toMatchObject([{ request_id: own.request_id, state: "waiting" }]);
  for (const field of ["asked_by", "reference", "approval_url"])
    expect(requests[0]).not.toHaveProperty(field);
  expect(await update(guest, staffs, "withdraw")).toBe("not_found");
  expect(await update(guest, own, "complete")).toBe("denied");
  expect(await update(desk, own, "withdraw")).toBe("denied");
  expect(await update(guest, own, "withdraw")).toBe("ok");
  expect(await update(desk, own, "complete")).toBe("conflict");
  expect(await update(desk, staffs, "complete")).toBe("ok");
  expect(await statuses(desk)).toEqual(["done", "withdrawn"]);
});

test("a rejection needs a reason, which the asker reads, and bars the same request", async () => {
  const { group, desk, manager } = await staffed();
  const held = await credit(desk, 75);
  const note = "Offer breakfast instead.";
  expect(await update(desk, held, "reject", { note })).toBe("denied");
  expect(await update(manager, await credit(manager, 600), "reject", { note })).toBe("denied");
  expect(await update(manager, held, "complete")).toBe("denied");
  expect(await update(manager, held, "reject")).toBe("invalid");
  expect(await update(manager, held, "reject", { note })).toBe("ok");
  expect((await desk.call("list_requests", { status: "rejected" })).requests).toMatchObject([
    { note, asked_by: desk.email, asked_role: "front_desk", approval_url: null },
  ]);
  const colleague = await group.as("front_desk");
  await expect(credit(colleague, 75)).rejects.toThrow(/conflict: .*Offer breakfast instead/);
  expect((await credit(colleague, 60)).state).toBe("waiting");
});

test("a granted credit is posted once, with its reference, and still counts", async () => {
  const { group, desk } = await staffed();
  const finance = await group.as("finance");
  const granted = await credit(desk, 40);
  expect(await update(finance, await credit(desk, 75), "mark_posted", { reference: "F-0" })).toBe("conflict");
  expect(await update(finance, granted, "mark_posted")).toBe("invalid");
  const outcomes = await race(4, (index) =>
    update(finance, granted, "mark_posted", { reference: `F-${index}` }),
  );
  expect(countEach(outcomes)).toEqual({ ok: 1, conflict: 3 });
  expect((await desk.call("list_requests", { state: "closed", kind: "credit" })).requests).toMatchObject([
    { status: "posted", reference: `F-${outcomes.indexOf("ok")}` },
  ]);
  expect((await credit(desk, 11)).state).toBe("waiting");
});

test("the list pages through every request once", async () => {
  const { desk } = await staffed();
  const asked = await race(3, (index) => ask(desk, `Until ${index}`));
  const first = await desk.call("list_requests", { booking_id: "B-1", limit: 2 });
  const rest = await desk.call("list_requests", { booking_id: "B-1", cursor: first.next_cursor });
  const ids = (requests) => requests.map(({ request_id }) => request_id).sort();
  expect(ids([...first.requests, ...rest.requests])).toEqual(ids(asked));
  expect(await statuses(desk, { property: "lodge" })).toEqual([]);
});

describe("expiry", () => {
  async function runJobsFor(...groups) {
    const failures = await Promise.all(groups.map(({ id }) => runJobs(servicesOf(env), id)));
    return failures.reduce((sum, count) => sum + count);
  }
  const EXPIRY_JOBS = ["request.expire", "expired.forget"];
  const systemRecords = async (group) =>
    (await group.records()).filter(({ role, tool }) => role === "system" && EXPIRY_JOBS.includes(tool));

  test("an overdue request is expired before any job has run", async () => {
    const { desk } = await staffed();
    const overdue = await ask(desk);
    await credit(desk, 10);
    advanceClock(7 * DAY_MS);
    expect(await statuses(desk, { status: "expired" })).toEqual(["expired"]);
    expect(await statuses(desk, { state: "closed" })).toEqual(["expired"]);
    expect(await statuses(desk, { state: "waiting" })).toEqual([]);
    expect(await update(desk, overdue, "complete")).toBe("conflict");
  });

  test("the job records each expiry once, and forgets only what has expired", async () => {
    const { group, desk } = await staffed();
    await race(27, (index) => ask(desk, `Until ${index}`));
    const signIn = env.DB.prepare(
      "INSERT INTO sign_ins (hotel_group_id, secret_hash, sign_in_id, person_id, expires_at) VALUES (?1, ?2, ?2, 'P', ?2)",
    );
    await env.DB.batch(["2020", "2999"].map((year) => signIn.bind(group.id, year)));
    advanceClock(7 * DAY_MS);
    await ask(desk, "Fresh");
    expect([await runJobsFor(group), await runJobsFor(group)]).toEqual([0, 0]);
    expect(countEach((await requestsOf(group.id)).map(({ status }) => status))).toEqual({
      expired: 27,
      PENDING: 1,
    });
    const records = await systemRecords(group);
    expect(new Set(records.slice(0, 27).map(({ request }) => request)).size).toBe(27);
    expect(records.slice(27)).toMatchObject([
      { detail: "sign-ins", count: 1 },
      { detail: "imports", count: 1 },
      { detail: "import steps", count: 1 },
      { detail: "retry records", count: 27 },
    ]);
    expect((await ask(desk, "Fresh")).duplicate).toBe(true);
  });

  test("a job that fails stops neither the next job nor the next group", async () => {
    const [broken, sound] = [await staffed(), await staffed()];
    for (const { desk } of [broken, sound]) await ask(desk);
    advanceClock(7 * DAY_MS);
    const fault = { groupId: broken.group.id, table: "audit_log", when: "NEW.tool = 'request.expire'" };
    expect(await whileInsertsFail(fault, () => runJobsFor(broken.group, sound.group))).toBe(1);
    expect(await requestsOf(broken.group.id)).toMatchObject([{ status: "PENDING" }]);
    expect(await systemRecords(broken.group)).toMatchObject(Array(3).fill({ tool: "expired.forget" }));
    expect(await requestsOf(sound.group.id)).toMatchObject([{ status: "expired" }]);
  });
});
