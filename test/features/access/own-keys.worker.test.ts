import { expect, test } from "vitest";
import { connect } from "../../support/worker/assistant.ts";
import { atConsole, formOn } from "../../support/worker/console.ts";
import { everythingStored } from "../../support/worker/database.ts";
import { newGroup } from "../../support/worker/group.ts";
import { LIST_TOOLS, postMcp, send } from "../../support/worker/http.ts";

const KEY = {
  form: "key",
  role: "front_desk",
  label: "Script",
  properties: "*",
  toolsets: "core",
  days: "90",
};
const keyOn = ({ html }) => /hmcp_\w+/.exec(html)?.[0];
const statusOf = async (key) => (await postMcp(LIST_TOOLS, { key })).status;

test("a clerk makes a key for their own hotels and rotates it, and nobody else can", async () => {
  const group = await newGroup({
    bookings: [{ booking_id: "B-1" }, { booking_id: "L-1", property: "lodge" }],
  });
  const desk = await atConsole(group, "front_desk", { properties: ["beach"] });
  expect((await desk.get("connections")).text).not.toContain("Lodge");
  const key = keyOn(await desk.post("connections/key", KEY));
  const assistant = await connect({ key });
  expect((await assistant.call("lookup_booking", { booking_id: "B-1" })).bookings).toHaveLength(1);
  expect(await assistant.refusal("lookup_booking", { booking_id: "L-1" })).toMatch(/^not_found:/);

  const { action, fields } = formOn(await desk.get("connections"), "rotate");
  const admin = await atConsole(group, "admin");
  expect((await admin.post(action, { id: fields.id })).status).toBe(404);
  const successor = keyOn(await desk.post(action, fields));
  expect(keyOn(await desk.post(action, fields))).toBe(successor);
  expect([await statusOf(key), await statusOf(successor)]).toEqual([401, 200]);
  expect(await everythingStored(group.id)).not.toContain(successor);

  const listed = await admin.get("admin/keys");
  expect(listed.text).toContain("Toolsets: core Beach Hotel");
  expect(keyOn(listed)).toBeUndefined();
  await group.api("POST", "/people", { email: desk.email, role: "front_desk", properties: ["lodge"] });
  expect((await admin.get("admin/keys")).text).toContain("Toolsets: core No hotel");
});

test("a key beyond the person's rights is refused, and so is their twenty-first", async () => {
  const group = await newGroup();
  const desk = await atConsole(group, "front_desk", { properties: ["beach"] });
  for (const [wider, status] of [
    [{ role: "manager" }, 403],
    [{ role: "importer" }, 400],
    [{ role: "guest" }, 400],
    [{ properties: "lodge" }, 403],
    [{ toolsets: "oversight" }, 400],
    [{ days: "366" }, 400],
  ])
    expect((await desk.post("connections/key", { ...KEY, ...wider })).status).toBe(status);
  expect((await desk.post("admin/keys/import", KEY)).status).toBe(403);
  expect((await group.api("GET", "/keys")).keys).toEqual([]);

  for (let made = 0; made < 19; made++)
    await group.api("POST", "/keys", { email: desk.email, role: "front_desk" });
  const racing = await Promise.all([1, 2].map(() => desk.post("connections/key", KEY)));
  expect(racing.map(({ status }) => status).sort()).toEqual([200, 409]);
});

test("an admin's import key shows its hotels, opens no tool, and ends with their role", async () => {
  const group = await newGroup();
  const admin = await atConsole(group, "admin");
  const key = keyOn(await admin.post("admin/keys/import", { label: "Nightly", properties: "lodge" }));
  const ask = () =>
    send(`/admin/v1/groups/${group.id}/properties`, { headers: { Authorization: `Bearer ${key}` } });
  expect((await ask()).status).toBe(200);
  expect(await statusOf(key)).toBe(401);
  expect((await admin.get("admin/keys")).text).toContain("Import only Lodge");
  await group.api("POST", "/people/revoke", { email: admin.email, role: "admin" });
  expect((await ask()).status).toBe(401);
});

test("only an admin rotates an import key that is in their name", async () => {
  const group = await newGroup();
  const [desk, admin] = [await atConsole(group, "front_desk"), await atConsole(group, "admin")];
  await desk.post("connections/key", KEY);
  const { action } = formOn(await desk.get("connections"), "rotate");
  for (const [person, status] of [
    [desk, 403],
    [admin, 200],
  ]) {
    const { id } = await group.api("POST", "/keys", { email: person.email, role: "importer" });
    expect((await person.post(action, { id })).status).toBe(status);
  }
});
