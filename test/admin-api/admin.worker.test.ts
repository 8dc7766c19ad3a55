import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { asOperator, perform } from "../../src/engine/pipeline/operation.ts";
import { createKey } from "../../src/features/access/operations/keys.ts";
import { addPerson, disablePerson, listPeople } from "../../src/features/access/operations/people.ts";
import { createGroup } from "../../src/features/hotels/operations/groups.ts";
import { servicesOf } from "../../src/wiring.ts";
import { countEach, race } from "../support/worker/assistant.ts";
import { newGroup } from "../support/worker/group.ts";
import { admin, tryAdmin } from "../support/worker/http.ts";

const HOTEL = { id: "inn", name: "Inn", time_zone: "Asia/Tokyo", currency: "jpy" };
const KEY = { role: "guest", email: "bo@example.com" };

const group = await newGroup({
  bookings: [{ booking_id: "TWIN" }, { booking_id: "TWIN", property: "lodge" }],
});

describe("the operator's API", () => {
  test("a new group is listed, with its public endpoint off", async () => {
    expect((await admin("GET", "/groups")).groups).toContainEqual(
      expect.objectContaining({ id: group.id, demo: false, public_endpoint: false, public_daily_cap: 5000 }),
    );
  });

  test("a hotel starts with the default limits, in its own currency", async () => {
    await group.api("POST", "/properties", HOTEL);
    await group.api("PATCH", "/properties/inn", { day_cutoff: "02:30", desk_daily_limit: 30_000 });
    const { properties } = await group.api("GET", "/properties");
    expect(properties.find(({ id }) => id === "inn")).toMatchObject({
      currency: "JPY",
      day_cutoff: "02:30",
      desk_booking_limit: "7500",
      desk_daily_limit: "30000",
      manager_booking_limit: "75000",
      manager_daily_limit: "375000",
    });
  });

  test("a person is one per email and holds a grant per role", async () => {
    await group.api("POST", "/people", { email: "Cy@Example.com", name: "Cy" });
    await group.api("POST", "/people", { email: "cy@example.com", role: "finance" });
    await group.api("POST", "/people", { email: "cy@example.com", role: "manager", properties: ["lodge"] });
    const { people } = await group.api("GET", "/people");
    expect(people.filter(({ email }) => email === "cy@example.com")).toMatchObject([
      {
        name: "Cy",
        grants: [
          { role: "finance", properties: null },
          { role: "manager", properties: ["lodge"] },
        ],
      },
    ]);
  });

  test("racing requests make one group, one hotel and one person", async () => {
    const id = `g-${crypto.randomUUID()}`;
    const statusesOf = async (path, body) =>
      countEach((await race(3, () => tryAdmin("POST", path, body))).map(({ status }) => status));
    expect(await statusesOf("/groups", { id, name: "Raced" })).toEqual({ 201: 1, 409: 2 });
    expect(await statusesOf(`/groups/${id}/properties`, HOTEL)).toEqual({ 201: 1, 409: 2 });
    expect(await statusesOf(`/groups/${id}/keys`, KEY)).toEqual({ 201: 3 });
    expect((await admin("GET", `/groups/${id}/people`)).people).toHaveLength(1);
  });

  test.each([
    ["POST", "/properties", { ...HOTEL, id: "beach" }, 409, "already exists"],
    ["POST", "/properties", { ...HOTEL, id: "The Inn" }, 400, "id: "],
    ["POST", "/properties", { ...HOTEL, time_zone: "Mars/Olympus" }, 400, "time_zone: "],
    ["POST", "/properties", { ...HOTEL, currency: "DOLLARS" }, 400, "currency: "],
    ["PATCH", "/properties/beach", { currency: "EUR" }, 400, "currency"],
    ["PATCH", "/properties/beach", { desk_booking_limit: 0.001 }, 400, "decimals"],
    ["PATCH", "/properties/beach", {}, 400, "at least one"],
    ["PATCH", "/properties/nowhere", { name: "X" }, 404, "nowhere"],
    ["POST", "/keys", { ...KEY, role: "admin" }, 400, "role: "],
    ["POST", "/keys", { ...KEY, rate_limit: 0 }, 400, "rate_limit: "],
    ["POST", "/keys", { ...KEY, rate_limit: 1_000_001 }, 400, "rate_limit: "],
    ["POST", "/keys", { ...KEY, toolsets: ["oversight"] }, 400, "no toolset oversight"],
    ["POST", "/keys", { ...KEY, properties: ["nowhere"] }, 404, "nowhere"],
    ["POST", "/keys", { ...KEY, expires: "2020-01-01" }, 400, "in the past"],
    ["POST", "/keys", { ...KEY, booking: "NONE" }, 404, "no booking"],
    ["POST", "/keys", { ...KEY, booking: "TWIN" }, 400, "Several hotels"],
    ["POST", "/keys", { ...KEY, role: "manager", booking: "TWIN" }, 400, "Only a guest"],
    ["POST", "/keys/KEY-0/revoke", undefined, 404, "no key"],
    ["POST", "/people/disable", { email: "nobody@example.com" }, 404, "Nobody"],
  ])("%s %s %j is %i, and is recorded", async (method, path, body, status, cause) => {
    const answer = await tryAdmin(method, `/groups/${group.id}${path}`, body);
    expect(answer).toMatchObject({ status, body: { error: { message: expect.stringContaining(cause) } } });
    const [refused] = (await group.records()).slice(-2);
    expect(refused).toMatchObject({ role: "operator", status: "invalid", code: answer.body.error.code });
  });

  test.each([
    ["GET", "/groups/no-such-group/keys", undefined, 404, "no group"],
    ["GET", "/nothing", undefined, 404, "no such route"],
    ["POST", "/groups", "{", 400, "not valid JSON"],
    ["POST", "/groups", { id: "../up", name: "Up" }, 400, "id: "],
  ])("%s %s %j is %i", async (method, path, body, status, cause) => {
    expect(await tryAdmin(method, path, body)).toMatchObject({
      status,
      body: { error: { message: expect.stringContaining(cause) } },
    });
  });

  test("one group's key cannot be revoked or rotated through another", async () => {
    const { id } = await group.api("POST", "/keys", KEY);
    const other = await newGroup();
    for (const action of ["revoke", "rotate"]) {
      await expect(other.api("POST", `/keys/${id}/${action}`)).rejects.toThrow(/: 404 /);
    }
  });
});

describe("operations", () => {
  test("an admin runs their own group, but not their own access or anyone's key", async () => {
    const email = "admin@example.com";
    const { id: personId } = await group.api("POST", "/people", { email, role: "admin" });
    const operator = await asOperator(servicesOf(env), group.id);
    const as = (facts) => ({
      ...operator,
      caller: { ...operator.group, personId, role: "admin", subject: "s", credentialId: "console", ...facts },
    });
    const denied = { code: "denied" };
    expect(await perform(as(), addPerson, { email: "di@example.com", role: "manager" })).toMatchObject({
      disabled: false,
    });
    await expect(perform(as(), addPerson, { email, role: "manager" })).rejects.toMatchObject(denied);
    await expect(perform(as(), disablePerson, { email })).rejects.toMatchObject(denied);
    await expect(perform(as(), createKey, KEY)).rejects.toMatchObject(denied);
    await expect(perform(as({ role: "manager" }), listPeople)).rejects.toMatchObject(denied);
    await expect(
      perform(as({ groupId: (await newGroup()).id, accessVersion: 0 }), listPeople),
    ).rejects.toMatchObject(denied);
  });

  test("a demo deployment takes no real group and no admin, and a real one no demo", async () => {
    const [demo, real] = ["demo", "real"].map((DEPLOYMENT) => servicesOf({ ...env, DEPLOYMENT }));
    const denied = { code: "denied" };
    const args = { id: "never-made", name: "Never" };
    await expect(createGroup(demo, args)).rejects.toMatchObject(denied);
    await expect(createGroup(real, args, { demo: { guestEmail: null } })).rejects.toMatchObject(denied);
    const operator = await asOperator(demo, group.id);
    await expect(
      perform(operator, addPerson, { email: "ed@example.com", role: "admin" }),
    ).rejects.toMatchObject(denied);
  });
});
