import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { atConsole, newBrowser } from "../../support/worker/console.ts";
import { newGroup } from "../../support/worker/group.ts";
import { BASE_URL, LIST_TOOLS, postMcp, toolCall } from "../../support/worker/http.ts";
import { authorize, statusOfCall } from "../../support/worker/oauth.ts";

const PAGES = ["people", "invitations", "keys", "hotels", "hotels/beach", "settings"].map(
  (name) => `admin/${name}`,
);
const ACTIVITIES = toolCall("list_activities", { property: "beach" });
const HTML = '"><img src=x onerror=alert(1)>';
const MIA = { email: "mia@example.com", role: "manager", properties: "beach" };

async function withAdmin() {
  const group = await newGroup();
  const admin = await atConsole(group, "admin");
  const personOf = async (email) =>
    (await group.api("GET", "/people")).people.find((person) => person.email === email);
  const act = async (action, form) =>
    admin.post(`admin/people/${(await personOf(form.email)).id}/${action}`, form);
  return { group, admin, personOf, act };
}

const statusOf = async ({ key }) => (await postMcp(ACTIVITIES, { key })).status;

describe("people", () => {
  test("an admin adds a person, moves their role and gives another, all on the record", async () => {
    const { group, admin, personOf, act } = await withAdmin();
    expect((await admin.post("admin/people/add", MIA)).text).toContain("Saved mia@example.com");
    await act("grant", { ...MIA, properties: "lodge" });
    await act("grant", { ...MIA, role: "finance", properties: "*" });
    expect((await personOf(MIA.email)).grants).toEqual([
      { role: "finance", properties: null },
      { role: "manager", properties: ["lodge"] },
    ]);
    const added = (await group.records()).filter(
      ({ tool, role }) => tool === "person.add" && role === "admin",
    );
    expect(added.map(({ detail }) => detail)).toEqual([
      "granted manager",
      "granted manager",
      "granted finance",
    ]);
    expect((await admin.get("admin/people?q=MIA")).text).toContain("Manager · Lodge");
    expect((await admin.get("admin/people?q=nobody")).text).toContain("Nobody matches");
  });

  test.each(["/people", "/invitations"])("%s refuses hotels that would limit nothing", async (path) => {
    const group = await newGroup();
    const atBeach = { email: MIA.email, properties: ["beach"] };
    await expect(group.api("POST", path, { ...atBeach, role: "admin" })).rejects.toThrow("whole group");
    await expect(group.api("POST", path, atBeach)).rejects.toThrow("needs a role");
    expect((await group.api("GET", "/people")).people).toEqual([]);
  });

  test("an admin disconnects one assistant, and neither its token nor another group's admin can", async () => {
    const { group, admin, personOf, act } = await withAdmin();
    const mia = await atConsole(group, "manager", { email: MIA.email });
    const consent = { group: group.id, role: "manager", toolsets: "core" };
    const [laptop, phone] = [await authorize(mia, consent), await authorize(mia, consent)];
    const id = (await group.records()).find(({ tool }) => tool === "connection.create").target;
    const personPage = `admin/people/${(await personOf(MIA.email)).id}`;
    expect((await admin.get(personPage)).html).toContain(id);

    const bearer = { Authorization: `Bearer ${laptop.access_token}` };
    const byToken = await newBrowser().post(`/console/${group.id}/connections/disconnect`, { id }, bearer);
    expect(byToken.path).toMatch(/^\/sign-in\?/);
    const outsider = await atConsole(await newGroup(), "admin");
    expect((await outsider.post(`${personPage}/disconnect`, { id })).status).toBe(404);
    expect(await statusOfCall(laptop)).toBe(200);

    expect((await act("disconnect", { email: MIA.email, id })).text).toContain("is disconnected");
    expect([await statusOfCall(laptop), await statusOfCall(phone)]).toEqual([401, 200]);
    expect((await laptop.refresh()).error).toBe("invalid_grant");
    expect(await group.records()).toContainEqual(
      expect.objectContaining({ tool: "connection.end", role: "admin", target: id, status: "ok" }),
    );
  });

  test("a form with an unknown hotel or none comes back as typed, and adds nobody", async () => {
    const { admin, personOf } = await withAdmin();
    const page = await admin.post("admin/people/add", { ...MIA, properties: "other-groups-hotel" });
    expect(page).toMatchObject({ status: 404, text: expect.stringContaining("no hotel other-groups-hotel") });
    const { html, status } = await admin.post("admin/people/add", { email: MIA.email, role: "finance" });
    expect(status).toBe(400);
    expect(html).toMatch(/Tick the hotels.*value="mia@example.com".*value="finance" selected/s);
    expect(await personOf(MIA.email)).toBeUndefined();
  });

  test("an admin cannot change their own access", async () => {
    const { admin, act, personOf } = await withAdmin();
    for (const [action, role] of [
      ["grant", "manager"],
      ["revoke", "admin"],
      ["disable", "admin"],
    ]) {
      const page = await act(action, { email: admin.email, role, properties: "*" });
      expect(page).toMatchObject({ status: 403, text: expect.stringContaining("cannot change their own") });
    }
    expect(await personOf(admin.email)).toMatchObject({ disabled: false, grants: [{ role: "admin" }] });
  });

  test("removing one role stops its key at once and for good, and leaves the others", async () => {
    const { group, act } = await withAdmin();
    const { email } = MIA;
    const [manager, desk] = [await group.as("manager", { email }), await group.as("front_desk", { email })];
    const browser = await atConsole(group, "admin", { email });
    expect([await statusOf(manager), (await browser.get("admin/keys")).status]).toEqual([200, 200]);
    await act("revoke", MIA);
    await group.api("POST", "/people/revoke", { email, role: "admin" });
    expect([await statusOf(manager), await statusOf(desk)]).toEqual([401, 200]);
    expect((await browser.get("admin/keys")).status).toBe(403);
    expect((await act("revoke", MIA)).text).toContain("does not hold the role manager");
    await act("grant", MIA);
    expect(await statusOf(manager)).toBe(401);
  });

  test.each([
    ["disable", "enable"],
    ["revoke", "grant"],
  ])("%s ends a key and a console sign-in, and %s revives neither", async (take, giveBack) => {
    const { group, act } = await withAdmin();
    const assistant = await group.as("manager", { email: MIA.email });
    const browser = await atConsole(group, "manager", { email: MIA.email });
    expect([await statusOf(assistant), (await browser.get("connections")).path]).toEqual([
      200,
      expect.stringMatching(/connections$/),
    ]);
    for (const action of [take, giveBack]) {
      expect((await act(action, MIA)).status).toBe(200);
      expect(await statusOf(assistant)).toBe(401);
      expect((await browser.get("connections")).path).toMatch(/^\/sign-in/);
    }
  });
});

test("an invitation's link is shown once, and stops when revoked", async () => {
  const { admin } = await withAdmin();
  const [link] = /\/invite\/[^<"]+/.exec((await admin.post("admin/invitations/invite", MIA)).html);
  expect((await newBrowser().get(link)).status).toBe(200);
  const { html } = await admin.get("admin/invitations");
  expect(html).not.toContain(link);
  const [, revoke] = /action="([^"]+\/revoke)"/.exec(html);
  expect((await admin.post(revoke)).text).toContain("No open invitations");
  expect((await newBrowser().get(link)).status).not.toBe(200);
});

test("enabling a person again does not revive their invitation", async () => {
  const { admin, act } = await withAdmin();
  const [link] = /\/invite\/[^<"]+/.exec((await admin.post("admin/invitations/invite", MIA)).html);
  await act("disable", MIA);
  await act("enable", MIA);
  expect((await newBrowser().get(link)).status).toBe(404);
});

test("an admin sees a key's last use but never the key, and revokes it", async () => {
  const { group, admin } = await withAdmin();
  const desk = await group.as("front_desk");
  expect((await admin.get("admin/keys")).text).toContain("Never");
  await statusOf(desk);
  const { html } = await admin.get("admin/keys");
  expect(html).toContain("<time");
  expect(html).not.toContain("hmcp_");
  await admin.post(`admin/keys/${desk.keyId}/revoke`);
  expect(await statusOf(desk)).toBe(401);
});

test("an admin adds a hotel and sets its limits and its day", async () => {
  const { group, admin } = await withAdmin();
  const inn = { id: "inn", name: "Inn", time_zone: "Europe/Paris", currency: "eur" };
  const refused = await admin.post("admin/hotels", { ...inn, time_zone: "Paris" });
  expect(refused.html).toMatch(/value="Paris".*Not a known time zone/s);
  await admin.post("admin/hotels", inn);
  const typo = await admin.post("admin/hotels/inn/limits", { form: "limits", desk_booking_limit: "1,500" });
  expect(typo.html).toMatch(/value="1,500".*Write a number/s);
  await admin.post("admin/hotels/inn/limits", {
    desk_booking_limit: "20.50",
    console_only_approvals: "true",
  });
  await admin.post("admin/hotels/inn/details", { ...inn, day_cutoff: "05:30", rooms: "12" });
  const { properties } = await group.api("GET", "/properties");
  expect(properties.find(({ id }) => id === "inn")).toMatchObject({
    desk_booking_limit: "20.50",
    desk_daily_limit: "250.00",
    console_only_approvals: true,
    day_cutoff: "05:30",
    rooms: 12,
  });
});

test("an admin switches the public endpoint on and off", async () => {
  const { group, admin } = await withAdmin();
  const path = `/public/${group.id}/mcp`;
  const { html } = await admin.post("admin/settings/public", {
    public_endpoint: "true",
    public_daily_cap: "77",
  });
  expect(html).toContain(BASE_URL + path);
  expect(html).toContain('value="77"');
  expect((await postMcp(LIST_TOOLS, { path })).status).toBe(200);
  await admin.post("admin/settings/public", { public_daily_cap: "77" });
  expect((await postMcp(LIST_TOOLS, { path })).status).toBe(404);
});

test("everyone disconnects their own connections, and nobody else's", async () => {
  const group = await newGroup();
  const browser = await atConsole(group, "manager");
  expect((await browser.get("connections")).text).toContain("Nothing is connected yet");
  const own = await group.as("manager", { email: browser.email, label: "My laptop", toolsets: ["core"] });
  const other = await group.as("manager", { label: "Their laptop" });
  const { text } = await browser.get("connections");
  expect(text).toMatch(/My laptop.*Manager Toolsets: core/);
  expect(text).toContain(`claude mcp add --transport http hotel-tools ${BASE_URL}/mcp`);
  expect(text).not.toContain("Their laptop");
  expect((await browser.post("connections/disconnect", { id: other.keyId })).status).toBe(404);
  await browser.post("connections/disconnect", { id: own.keyId });
  expect([await statusOf(own), await statusOf(other)]).toEqual([401, 200]);
});

describe("the admin pages", () => {
  test("refuse other roles, other groups' admins, keys and forged posts", async () => {
    const { group, admin, personOf } = await withAdmin();
    const base = `/console/${group.id}`;
    const manager = await atConsole(group, "manager");
    for (const page of PAGES) expect((await manager.get(page)).status).toBe(403);
    expect((await manager.post("admin/people/add", MIA)).status).toBe(403);
    expect((await admin.post("admin/people/add", MIA, { Origin: "https://example.com" })).status).toBe(403);
    const stranger = await atConsole(await newGroup(), "admin");
    expect((await stranger.post(`${base}/admin/people/add`, MIA)).path).toMatch(/^\/sign-in/);
    for (const key of [(await group.as("manager")).key, env.OPERATOR_KEY]) {
      const page = await newBrowser().visit(`${base}/connections`, {
        headers: { Authorization: `Bearer ${key}` },
      });
      expect(page.path).toMatch(/^\/sign-in/);
    }
    expect(await personOf(MIA.email)).toBeUndefined();
  });

  test("keep names full of HTML as text", async () => {
    const { group, admin, personOf } = await withAdmin();
    await group.api("PATCH", "/properties/beach", { name: HTML });
    await group.as("manager", { email: admin.email, label: HTML });
    await admin.post("admin/invitations/invite", { ...MIA, name: HTML });
    const person = `admin/people/${(await personOf(MIA.email)).id}`;
    for (const page of [...PAGES.filter((path) => path !== "admin/settings"), person, "connections"]) {
      const { html } = await admin.get(page);
      expect(html, page).toContain("&lt;img");
      expect(html, page).not.toContain("<img");
    }
  });
});

test("an admin sets and removes the webhook, whose address is never shown again", async () => {
  const { group, admin } = await withAdmin();
  const save = (url) => admin.post("admin/settings/webhook", { form: "webhook", url, format: "teams" });
  const refused = await save("ftp://hooks.example.com/typed");
  expect(refused.status).toBe(400);
  expect(refused.html).toContain("ftp://hooks.example.com/typed");

  expect((await save("https://hooks.example.com/s3cret")).html).not.toContain("s3cret");
  expect((await group.api("GET", "/webhook")).webhook).toEqual({
    host: "hooks.example.com",
    format: "teams",
  });
  await admin.post("admin/settings/webhook/remove");
  expect((await group.api("GET", "/webhook")).webhook).toBeNull();
});
