import { expect, test } from "vitest";
import { DAY_MS, MINUTE_MS } from "../../src/kernel/dates.ts";
import { countEach, race } from "../support/worker/assistant.ts";
import { advanceClock, setClock } from "../support/worker/clock.ts";
import { requestsOf } from "../support/worker/database.ts";
import { newGroup } from "../support/worker/group.ts";

const CREDIT = { booking_id: "B-1", amount: 10, reason: "Noise" };
const KEYED = { ...CREDIT, idempotency_key: "first" };
const issue = (who, args) => who.call("issue_credit_request", args);

async function atTheDesk(booking = {}) {
  const group = await newGroup({ bookings: [{ booking_id: "B-1", ...booking }] });
  return { group, desk: await group.as("front_desk") };
}

test.each([
  { kind: "with a key", args: KEYED, lasts: 30 * DAY_MS },
  { kind: "without a key", args: CREDIT, lasts: 10 * MINUTE_MS },
])("a repeat $kind gives the first result until its time is up", async ({ args, lasts }) => {
  setClock("2040-01-10T20:00:00Z");
  const { group, desk } = await atTheDesk();
  const first = await issue(desk, args);
  expect(first.duplicate).toBe(false);
  advanceClock(lasts - 1);
  expect(await issue(desk, args)).toEqual({ ...first, duplicate: true });
  expect(await requestsOf(group.id)).toHaveLength(1);
  advanceClock(1);
  expect((await issue(desk, args)).duplicate).toBe(false);
  expect(await requestsOf(group.id)).toHaveLength(2);
});

test.each([KEYED, CREDIT])(
  "racing repeats land once, even when the first uses up the total: %j",
  async (args) => {
    const { group, desk } = await atTheDesk({ total: "10.00" });
    const results = await race(10, () => issue(desk, args));
    const [stored, ...others] = await requestsOf(group.id);
    expect(others).toEqual([]);
    expect(countEach(results.map(({ request_id }) => request_id))).toEqual({ [stored.request_id]: 10 });
    expect(countEach(results.map(({ duplicate }) => duplicate))).toEqual({ false: 1, true: 9 });
  },
);

test("a key with other arguments is a conflict, and a new key is a new call", async () => {
  const { desk } = await atTheDesk();
  await issue(desk, KEYED);
  expect(await desk.refusal("issue_credit_request", { ...KEYED, amount: 11 })).toMatch(/^conflict:/);
  expect((await issue(desk, { ...KEYED, amount: "10" })).duplicate).toBe(true);
  expect((await issue(desk, { ...KEYED, idempotency_key: "second" })).duplicate).toBe(false);
});

test("a key belongs to a person, a role and a tool, and not to an API key", async () => {
  const { group, desk } = await atTheDesk();
  await issue(desk, KEYED);
  expect((await issue(await group.as("front_desk", { email: desk.email }), KEYED)).duplicate).toBe(true);
  expect((await issue(await group.as("front_desk"), KEYED)).duplicate).toBe(false);
  expect((await issue(await group.as("manager", { email: desk.email }), KEYED)).duplicate).toBe(false);

  const cot = { booking_id: "B-1", kind: "other", details: "A cot", idempotency_key: "first" };
  const request = await desk.call("create_booking_request", cot);
  expect(request).toMatchObject({ status: "PENDING", duplicate: false });
  expect(await desk.call("create_booking_request", cot)).toEqual({ ...request, duplicate: true });
});

test("a refusal is not remembered", async () => {
  const { group, desk } = await atTheDesk();
  const early = { ...KEYED, booking_id: "B-2" };
  expect(await desk.refusal("issue_credit_request", early)).toMatch(/^not_found:/);
  await group.addBookings([{ booking_id: "B-2" }]);
  expect(await issue(desk, early)).toMatchObject({ status: "issued", duplicate: false });
});

test("a repeat shows the current status", async () => {
  const { group, desk } = await atTheDesk();
  const manager = await group.as("manager");
  const large = { ...KEYED, amount: 75 };
  const { request_id } = await issue(desk, large);
  await manager.call("approve_credit_request", { request_id });
  const approved = { request_id, status: "approved", duplicate: true };
  expect(await issue(desk, large)).toMatchObject(approved);
  expect(await manager.call("approve_credit_request", { request_id })).toMatchObject(approved);
});

test("a repeat is authorised again", async () => {
  const { group, desk } = await atTheDesk();
  await issue(desk, KEYED);
  await group.api("POST", "/people", { email: desk.email, role: "front_desk", properties: ["lodge"] });
  expect(await desk.refusal("issue_credit_request", KEYED)).toMatch(/^not_found:/);

  const guest = await group.as("guest");
  const cot = { booking_id: "B-1", kind: "other", details: "A cot" };
  await guest.call("create_booking_request", cot);
  await group.addBookings([{ booking_id: "B-1", guest_email: "new-owner@example.com" }]);
  expect(await guest.refusal("create_booking_request", cot)).toMatch(/^not_found:/);
});
