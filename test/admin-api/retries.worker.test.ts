import { expect, test } from "vitest";
import { advanceClock } from "../support/worker/clock.ts";
import { everythingStored } from "../support/worker/database.ts";
import { newGroup } from "../support/worker/group.ts";
import { tryAdmin } from "../support/worker/http.ts";
import { uniqueName } from "../support/worker/names.ts";
import { statusOfCall } from "../support/worker/oauth.ts";

const KEY = { role: "front_desk", email: "dee@example.com" };
const HOTEL = { id: "inn", name: "Inn", time_zone: "UTC", currency: "USD" };

const post = (group, path, body, key = "one") =>
  tryAdmin("POST", `/groups/${group.id}${path}`, body, { "Idempotency-Key": key });
const liveKeys = async (group) =>
  (await group.api("GET", "/keys")).keys.filter(({ revoked_at }) => revoked_at === null).map(({ id }) => id);
const statusOfKey = ({ key }) => statusOfCall({ access_token: key });

test("sends with one Idempotency-Key make one change and all get its reply, which is stored sealed", async () => {
  const group = await newGroup();
  const { id } = await group.api("POST", "/keys", KEY);
  const rotate = () => post(group, `/keys/${id}/rotate`);
  const replies = [...(await Promise.all([rotate(), rotate(), rotate()])), await rotate()];
  const [{ body }] = replies;
  expect(replies).toEqual(Array(4).fill({ status: 200, body }));
  expect(await liveKeys(group)).toEqual([body.id]);
  expect(await statusOfKey(body)).toBe(200);
  expect(await everythingStored(group.id)).not.toContain(body.key);
  const records = (await group.records()).filter(({ tool }) => tool === "key.rotate");
  expect(records.map(({ detail }) => detail)).toEqual(["front_desk key", ...Array(3).fill("duplicate")]);
});

test.each([
  ["/properties", HOTEL],
  ["/keys", KEY],
  ["/invitations", KEY],
  ["/imports/properties", "property,name,time_zone,currency\ninn,Inn,UTC,USD\n"],
])("POST %s gives a repeat its first reply", async (path, body) => {
  const group = await newGroup();
  const first = await post(group, path, body);
  expect(first.status).toBeLessThan(300);
  expect(await post(group, path, body)).toEqual(first);
});

test("making a group can be repeated, also in a race", async () => {
  const body = { id: uniqueName("g"), name: "Twice" };
  const create = () => tryAdmin("POST", "/groups", body, { "Idempotency-Key": "one" });
  const replies = [...(await Promise.all([create(), create()])), await create()];
  expect(replies.map(({ status }) => status)).toEqual([201, 201, 201]);
});

test("a key serves one request for a day, and a refusal does not use it up", async () => {
  const group = await newGroup();
  expect((await post(group, "/keys", { ...KEY, properties: ["inn"] })).status).toBe(404);
  expect((await post(group, "/keys", KEY)).status).toBe(201);
  expect((await post(group, "/keys", { ...KEY, role: "manager" })).status).toBe(409);
  expect((await post(group, "/keys", KEY, "x".repeat(256))).status).toBe(400);
  expect(await liveKeys(group)).toHaveLength(1);
  advanceClock(24 * 60 * 60 * 1000);
  await post(group, "/keys", KEY);
  expect(await liveKeys(group)).toHaveLength(2);
});

test("rotating again with no header replaces a successor that nobody has used, and no other", async () => {
  const group = await newGroup();
  const { id } = await group.api("POST", "/keys", KEY);
  const rotate = () => group.api("POST", `/keys/${id}/rotate`);
  const lost = [await rotate(), ...(await Promise.all([rotate(), rotate()]))];
  const seen = await rotate();
  expect(await liveKeys(group)).toEqual([seen.id]);
  expect(await Promise.all([...lost, seen].map(statusOfKey))).toEqual([401, 401, 401, 200]);
  await expect(rotate()).rejects.toThrow(new RegExp(`409.*${seen.id}`));

  const revoked = await group.api("POST", `/keys/${seen.id}/rotate`);
  await group.api("POST", `/keys/${revoked.id}/revoke`);
  await expect(group.api("POST", `/keys/${seen.id}/rotate`)).rejects.toThrow(/409.*revoked/);
  expect(await liveKeys(group)).toEqual([]);
});
