// The clock stands in the future, so an alarm rings only when a test finds it due.
import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, onTestFinished, test, vi } from "vitest";
import { Directory } from "../../src/engine/store/directory.ts";
import { expireRequests } from "../../src/features/requests/jobs.ts";
import worker from "../../src/index.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "../../src/kernel/dates.ts";
import { race } from "../support/worker/assistant.ts";
import { advanceClock, setClock } from "../support/worker/clock.ts";
import { whileInsertsFail } from "../support/worker/database.ts";
import { newGroup } from "../support/worker/group.ts";
import {
  abort,
  alarmOf,
  evict,
  fakeAddresses,
  ledgerOf,
  ringIfDue,
  ringUntil,
} from "../support/worker/outbox.ts";
import { statementLog } from "../support/worker/query-plans.ts";
import { overrideSettings } from "../support/worker/settings.ts";

const status = (code, headers) => () => new Response(null, { status: code, headers });

async function hooked() {
  setClock("2031-06-02T10:00:00Z");
  const addresses = fakeAddresses();
  const group = await newGroup({ bookings: [{ booking_id: "B-1" }] });
  const chat = await addresses.webhook(group);
  const desk = await group.as("front_desk");
  let asks = 0;
  const ask = () =>
    desk.attempt("create_booking_request", { booking_id: "B-1", kind: "other", details: `Wish ${++asks}` });
  const queued = async () => (await group.api("GET", "/deliveries")).deliveries;
  const ends = async (tool = "notice.send") =>
    (await group.records()).filter((record) => record.tool === tool).map(({ detail }) => detail);
  return {
    ...{ group, addresses, chat, ask, queued, ends },
    untilDelivered: () => ringUntil(group, async () => expect(await queued()).toEqual([])),
    /** Gives the first delivery, once it has failed for that reason. */
    untilFailed: (last_failure) =>
      ringUntil(group, async () => {
        const [first] = await queued();
        expect(first).toMatchObject({ last_failure });
        return first;
      }),
  };
}

/** An answer that comes only when `release` is called. */
function hanging() {
  let isHeld = true;
  const release = () => {
    isHeld = false;
  };
  onTestFinished(release);
  async function answer() {
    while (isHeld) await scheduler.wait(5);
    return new Response("ok");
  }
  return { answer, release };
}

/** No alarm is left, so an idle group costs nothing. */
function untilAsleep(group) {
  return ringUntil(group, async () => {
    advanceClock(MINUTE_MS);
    expect(await alarmOf(group)).toBeNull();
  });
}

test("an effect is delivered and recorded once, and the group then sleeps", async () => {
  const { group, chat, ask, ends, untilDelivered } = await hooked();
  await race(25, ask);
  expect(chat.bodies).toEqual([]);
  await untilDelivered();
  await untilAsleep(group);
  expect(new Set(chat.bodies).size).toBe(25);
  expect(chat.bodies).toHaveLength(25);
  expect(await ends()).toEqual(Array(25).fill("delivered"));
});

test("an effect stands or falls with its change", async () => {
  const { group, chat, ask, queued } = await hooked();
  for (const table of ["requests", "effects"])
    expect((await whileInsertsFail({ groupId: group.id, table }, ask)).isError).toBe(true);
  expect(await queued()).toEqual([]);
  await untilAsleep(group);
  expect(chat.bodies).toEqual([]);
  expect((await (await group.as("manager")).call("list_requests")).requests).toEqual([]);
});

test("a failing address is tried again ever later, and never sooner", async () => {
  const { group, chat, ask, ends, untilFailed, untilDelivered } = await hooked();
  await ask();
  for (const [index, code] of [500, 502, 503, 400].entries()) {
    chat.answer = status(code);
    const { next_try_at } = await untilFailed(`The address answered HTTP ${code}.`);
    const [waitMs, mostMs] = [Date.parse(next_try_at) - Date.now(), 4 * SECOND_MS * 2 ** index];
    expect(waitMs).toBeGreaterThanOrEqual(mostMs / 2);
    expect(waitMs).toBeLessThanOrEqual(mostMs);
    advanceClock(waitMs - 1);
    await ringUntil(group, async () => expect(await alarmOf(group)).toBeGreaterThan(Date.now()));
    expect(chat.bodies).toHaveLength(index + 1);
    advanceClock(2);
  }
  chat.answer = status(200);
  await untilDelivered();
  expect(await ends()).toEqual(["delivered"]);
});

test("Retry-After holds back everything for that address", async () => {
  const { group, chat, ask, queued, untilFailed, untilDelivered } = await hooked();
  chat.answer = status(429, { "Retry-After": "600" });
  await ask();
  advanceClock(1);
  await ask();
  const { next_try_at } = await untilFailed("The address answered HTTP 429.");
  expect(Date.parse(next_try_at)).toBe(Date.now() + 10 * MINUTE_MS);
  await ask();
  advanceClock(10 * MINUTE_MS - 1);
  await ringUntil(group, async () => expect(await alarmOf(group)).toBe(Date.now() + 1));
  expect(await queued()).toHaveLength(3);
  expect(chat.bodies).toHaveLength(1);

  chat.answer = status(200);
  advanceClock(1);
  await untilDelivered();
  expect(chat.bodies).toHaveLength(4);
});

test("a message that the address refuses does not hold up the next", async () => {
  const { group, chat, ask, ends } = await hooked();
  chat.answer = (body) => status(body === chat.bodies[0] ? 400 : 200)();
  await race(2, ask);
  await ringUntil(group, async () => expect(await ends()).toEqual(["delivered"]));
});

test("an address that hangs holds up no other lane, no job and no commit", async () => {
  const { group, addresses, chat, ask, ends, untilDelivered } = await hooked();
  await overrideSettings({ AUDIT_SIGNING_KEY: "a".repeat(64) });
  const vault = await addresses.checkpointUrl(group);
  const { answer, release } = hanging();
  chat.answer = answer;
  await ask();
  await ringUntil(group, () => expect(chat.bodies).toHaveLength(1));

  expect((await ask()).isError).toBeFalsy();
  await ledgerOf(group).hurry(group.id);
  advanceClock(10 * SECOND_MS);
  await ringUntil(group, async () => expect(await ends("checkpoint.post")).toEqual(["delivered"]));
  expect(vault.bodies.map((body) => JSON.parse(body))).toEqual(
    (await group.api("GET", "/checkpoints")).checkpoints,
  );
  // It is not tried twice at once, and the alarm does not spin while it waits.
  await ringUntil(group, async () => expect(await alarmOf(group)).toBeGreaterThan(Date.now()));
  expect(chat.bodies).toHaveLength(1);

  release();
  await untilDelivered();
  expect(await ends()).toEqual(["delivered", "delivered"]);
});

test("a checkpoint that could not be posted is posted later", async () => {
  const { group, addresses, ends, untilFailed, untilDelivered } = await hooked();
  await overrideSettings({ AUDIT_SIGNING_KEY: "a".repeat(64) });
  const vault = await addresses.checkpointUrl(group);
  vault.answer = () => Promise.reject(new Error(`Cannot load ${vault.url}`));
  const checkpoint = await group.api("POST", "/checkpoints");
  const { what } = await untilFailed("The address did not answer.");
  expect(what).toBe(`Checkpoint of record ${checkpoint.size}`);
  vault.answer = status(204);
  advanceClock(5 * SECOND_MS);
  await untilDelivered();
  expect(vault.bodies.map((body) => JSON.parse(body))).toEqual([checkpoint, checkpoint]);
  expect(await ends("checkpoint.post")).toEqual(["delivered"]);
});

test("it is given up after 24 hours, and not before", async () => {
  const { group, chat, ask, ends, untilFailed } = await hooked();
  chat.answer = status(500);
  await ask();
  advanceClock(DAY_MS - 1);
  expect((await untilFailed("The address answered HTTP 500.")).status).toBe("queued");
  advanceClock(5 * SECOND_MS);
  await ringUntil(group, async () => expect(await ends()).toEqual(["given up"]));
  await untilAsleep(group);
  expect(chat.bodies).toHaveLength(2);
});

test("what is queued for a webhook that is then removed is dropped, with a record", async () => {
  const { group, chat, ask, ends, untilDelivered } = await hooked();
  await ask();
  await group.api("DELETE", "/webhook");
  await untilDelivered();
  expect([chat.bodies, await ends()]).toEqual([[], ["dropped: no webhook"]]);
});

test("a delivery whose record cannot be written is made again", async () => {
  const { group, chat, ask, ends, untilFailed, untilDelivered } = await hooked();
  await ask();
  const fault = { groupId: group.id, table: "audit_log", when: "NEW.tool = 'notice.send'" };
  await whileInsertsFail(fault, () => untilFailed("Its outcome could not be recorded."));
  advanceClock(5 * SECOND_MS);
  await untilDelivered();
  expect(chat.bodies).toHaveLength(2);
  expect(await ends()).toEqual(["delivered"]);
});

test("a delivery that has ended leaves no timer to keep the object awake", async () => {
  const { group, ask, untilDelivered } = await hooked();
  await ask();
  await untilDelivered();
  const startedAt = performance.now();
  await evict(ledgerOf(group));
  // A delivery's deadline is five seconds.
  expect(performance.now() - startedAt).toBeLessThan(3 * SECOND_MS);
});

test("an evicted object carries on, before a first try and between two", { tags: ["slow"] }, async () => {
  const { group, chat, ask, queued, untilFailed, untilDelivered } = await hooked();
  chat.answer = status(500);
  await ask();
  await evict(ledgerOf(group));
  const failed = await untilFailed("The address answered HTTP 500.");
  await evict(ledgerOf(group));
  expect(await queued()).toEqual([failed]);
  chat.answer = status(200);
  advanceClock(5 * SECOND_MS);
  await untilDelivered();
  expect(chat.bodies).toHaveLength(2);
});

test("an object that dies in the middle of a try makes it again", async () => {
  const { group, chat, ask, ends, untilDelivered } = await hooked();
  chat.answer = hanging().answer;
  await ask();
  await ringUntil(group, () => expect(chat.bodies).toHaveLength(1));
  await abort(ledgerOf(group));
  chat.answer = status(200);
  advanceClock(5 * SECOND_MS);
  await untilDelivered();
  expect(await ends()).toEqual(["delivered"]);
});

test("an effect whose batch lands after its error, and after the alarm has rung, is still delivered", async () => {
  const { group, chat, ask } = await hooked();
  const database = Object.getPrototypeOf(env.DB);
  let late = null;
  const { batch } = database;
  const broken = vi.spyOn(database, "batch").mockImplementation(async function (statements) {
    if (!statements[0].statement.startsWith("INSERT INTO audit_log")) return batch.call(this, statements);
    late ??= statements;
    throw new Error("D1_ERROR: Network connection lost.");
  });
  onTestFinished(() => broken.mockRestore());
  expect((await ask()).isError).toBe(true);
  broken.mockRestore();
  advanceClock(5 * SECOND_MS);
  expect(await ringIfDue(group)).toBe(true);

  await env.DB.batch(late);
  advanceClock(5 * SECOND_MS);
  await ringUntil(group, () => expect(chat.bodies).toHaveLength(1));
  await untilAsleep(group);
});

/** The hourly trigger. It is shown only these groups, since the others belong to other tests. */
async function trigger(groups, getByName = (id) => env.LEDGERS.getByName(id)) {
  const listAll = Directory.prototype.groups;
  const listed = vi.spyOn(Directory.prototype, "groups").mockImplementationOnce(async function () {
    return (await listAll.call(this)).filter(({ groupId }) => groups.some(({ id }) => id === groupId));
  });
  const bindings = { ...env, DEPLOYMENT: "real", LEDGERS: { getByName } };
  await worker.scheduled({}, bindings).finally(() => listed.mockRestore());
}

const checkpointsOf = async (group) => (await group.api("GET", "/checkpoints")).checkpoints;

test("the hourly trigger only wakes each group, whose own alarm runs the jobs once", async () => {
  setClock("2031-06-02T10:00:00Z");
  await overrideSettings({ AUDIT_SIGNING_KEY: "a".repeat(64) });
  const groups = [await newGroup(), await newGroup()];
  for (const hours of [1, 2]) {
    const statements = statementLog();
    const stop = statements.watch();
    await trigger(groups).finally(stop);
    expect([...statements.seen.keys()].filter((sql) => !sql.includes('from "hotel_groups"'))).toEqual([]);
    await evict(ledgerOf(groups[0]));

    for (const group of groups) {
      expect(await checkpointsOf(group)).toHaveLength(hours - 1);
      await ringUntil(group, async () => expect(await checkpointsOf(group)).toHaveLength(hours));
      await untilAsleep(group);
      expect(await checkpointsOf(group)).toHaveLength(hours);
    }
    advanceClock(HOUR_MS);
  }
});

test("jobs that died with their object are run again a minute later", async () => {
  setClock("2031-06-02T10:00:00Z");
  await overrideSettings({ AUDIT_SIGNING_KEY: "a".repeat(64) });
  const group = await newGroup();
  const { answer, release } = hanging();
  const stuck = vi.spyOn(expireRequests, "due").mockImplementationOnce(() => answer().then(() => []));
  onTestFinished(() => stuck.mockRestore());
  await trigger([group]);
  await ringUntil(group, () => expect(stuck).toHaveBeenCalled());
  await abort(ledgerOf(group));
  release();
  expect(await checkpointsOf(group)).toEqual([]);
  advanceClock(MINUTE_MS);
  await ringUntil(group, async () => expect(await checkpointsOf(group)).toHaveLength(1));
});

test("a group that cannot be reached is tried twice and reported, and the others are woken", async () => {
  setClock("2031-06-02T10:00:00Z");
  await overrideSettings({ AUDIT_SIGNING_KEY: "a".repeat(64) });
  const [down, flaky, sound] = [await newGroup(), await newGroup(), await newGroup()];
  const failures = { [down.id]: 2, [flaky.id]: 1 };
  const unreachable = { hurry: () => Promise.reject(new Error("Overloaded.")) };
  const getByName = (id) => (failures[id]-- > 0 ? unreachable : env.LEDGERS.getByName(id));
  await expect(trigger([down, flaky, sound], getByName)).rejects.toThrow("1 of the groups");
  for (const group of [flaky, sound]) {
    await ringUntil(group, async () => expect(await checkpointsOf(group)).toHaveLength(1));
  }
});

test("a job that failed is tried again by itself five minutes later", async () => {
  setClock("2031-06-02T10:00:00Z");
  await overrideSettings({ AUDIT_SIGNING_KEY: "a".repeat(64) });
  const group = await newGroup();
  const other = vi.spyOn(expireRequests, "due");
  onTestFinished(() => other.mockRestore());
  await whileInsertsFail({ groupId: group.id, table: "checkpoints" }, async () => {
    await trigger([group]);
    await ringUntil(group, async () => {
      const due = await runInDurableObject(ledgerOf(group), (_, { storage }) => [
        ...storage.kv.list({ prefix: "due jobs" }),
      ]);
      expect(due).toEqual([["due jobs audit.checkpoint", Date.now() + 5 * MINUTE_MS]]);
    });
  });
  expect(await checkpointsOf(group)).toEqual([]);
  advanceClock(5 * MINUTE_MS);
  await ringUntil(group, async () => expect(await checkpointsOf(group)).toHaveLength(1));
  await untilAsleep(group);
  expect(other).toHaveBeenCalledOnce();
});

test("a group waits for its turn, and a later turn does not put off an earlier one", async () => {
  setClock("2031-06-02T10:00:00Z");
  await overrideSettings({ AUDIT_SIGNING_KEY: "a".repeat(64) });
  const group = await newGroup();
  await untilAsleep(group);
  for (const minutes of [2, 9]) await ledgerOf(group).hurry(group.id, undefined, minutes * MINUTE_MS);
  expect(await alarmOf(group)).toBe(Date.now() + 2 * MINUTE_MS);
  advanceClock(2 * MINUTE_MS);
  await ringUntil(group, async () => expect(await checkpointsOf(group)).toHaveLength(1));
});
