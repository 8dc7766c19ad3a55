import { beforeAll, expect, test } from "vitest";
import { connect } from "../../support/worker/assistant.ts";
import { setClock } from "../../support/worker/clock.ts";
import { newGroup } from "../../support/worker/group.ts";

const people = {};
const found = async (who, question, property = "beach") =>
  (await people[who].call("search_policy", { question, property })).passages.length;
let group: Awaited<ReturnType<typeof newGroup>>;

beforeAll(async () => {
  // Its documents are in test/fixtures/policy/policy-documents.
  group = await newGroup({ id: "policy-documents" });
});

test("a staff document reaches neither a guest nor the public endpoint", async () => {
  await group.api("PATCH", "", { public_endpoint: true });
  people.desk = await group.as("front_desk");
  people.guest = await group.as("guest");
  people.visitor = await connect({ path: `/public/${group.id}/mcp` });
  expect(await found("desk", "Where is the safe?")).toBe(1);
  expect(await found("guest", "Where is the safe?")).toBe(0);
  expect(await found("visitor", "Where is the safe?")).toBe(0);
});

test.each([
  ["2031-05-31T23:30:00Z", { newYork: 0, lisbon: 1 }],
  ["2031-07-01T03:30:00Z", { newYork: 1, lisbon: 0 }],
])("at %s, effective dates follow each hotel's own calendar", async (instant, expected) => {
  setClock(instant);
  people.guest = await group.as("guest");
  expect({
    newYork: await found("guest", "Is the pool closed?", "beach"),
    lisbon: await found("guest", "Is the pool closed?", "lodge"),
  }).toEqual(expected);
});
