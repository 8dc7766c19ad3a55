import { expect, test } from "vitest";
import { DAY_MS } from "../../../src/kernel/dates.ts";
import { advanceClock } from "../../support/worker/clock.ts";
import { atConsole, formOn, newBrowser } from "../../support/worker/console.ts";
import { newGroup } from "../../support/worker/group.ts";
import { LIST_TOOLS, postMcp } from "../../support/worker/http.ts";
import { invite, isSignedIn, newAuthenticator, withProvider } from "../../support/worker/sign-in.ts";

const email = "mo@example.com";
const ACCOUNT = { sub: "mo-1", email, email_verified: true };

const moIn = async (group) =>
  (await group.api("GET", "/people")).people.find((person) => person.email === email);
const invitationsOf = async (group) => (await group.api("GET", "/invitations")).invitations;
const ticked = ({ html }) =>
  [...html.matchAll(/<input[^>]* value="([^"]*)"[^>]* checked/g)].map(([, id]) => id);

async function accept(link) {
  const [browser, path] = [newBrowser(), `${link}/passkey`];
  await browser.post(path, await (await newAuthenticator()).create(browser, path));
}

async function comeByCompanyAccount(group, provider) {
  const browser = newBrowser();
  await browser.get(await provider.callbackFor(browser, ACCOUNT));
  return isSignedIn(browser, group, email);
}

test.each(["revoked", "replaced"])("an invitation that is %s leaves no role behind", async (fate) => {
  const group = await newGroup();
  await invite(group, email, "admin");
  if (fate === "revoked")
    await group.api("POST", `/invitations/${(await invitationsOf(group))[0].id}/revoke`);
  const link = await invite(group, email, "front_desk");
  expect(await moIn(group)).toMatchObject({ state: "invited", grants: [] });
  await accept(link);
  expect(await moIn(group)).toMatchObject({ state: "active", grants: [{ role: "front_desk" }] });
});

test("a company account accepts an open invitation, and not an expired one", async () => {
  const group = await newGroup();
  const provider = await withProvider(group);
  await group.api("POST", "/invitations", { email, role: "manager", properties: ["beach"] });
  advanceClock(7 * DAY_MS + 1);
  expect(await comeByCompanyAccount(group, provider)).toBe(false);
  expect((await moIn(group)).state).toBe("invitation_expired");

  await group.api("POST", "/invitations", { email });
  expect(await comeByCompanyAccount(group, provider)).toBe(true);
  expect(await moIn(group)).toMatchObject({
    state: "active",
    grants: [{ role: "manager", properties: ["beach"] }],
  });
  expect(await invitationsOf(group)).toEqual([]);
});

test("an old way in neither spends a new link nor gets its role", async () => {
  const group = await newGroup();
  await atConsole(group, "finance", { email });
  const link = await invite(group, email, "manager");
  await atConsole(group, "finance", { email });
  expect((await moIn(group)).grants).toHaveLength(1);
  await group.api("POST", "/people/revoke", { email, role: "manager" });
  await accept(link);
  expect((await moIn(group)).grants).toEqual([{ role: "finance", properties: null }]);

  await group.api("POST", "/people/revoke", { email, role: "finance" });
  await accept(await invite(group, email, "auditor"));
  expect((await moIn(group)).grants).toEqual([{ role: "auditor", properties: null }]);
});

test("an admin's link says when it has stopped working", async () => {
  const group = await newGroup();
  const admin = await atConsole(group, "admin");
  await admin.post("admin/invitations/invite", { email, role: "manager", properties: "lodge" });
  expect((await admin.get("admin/invitations")).text).toContain("Manager · Lodge");
  await group.as("finance", { email });
  expect((await admin.get("admin/invitations")).text).toContain("they already have access");
});

test("a known email is not added again, and a role's form opens with its hotels", async () => {
  const group = await newGroup();
  const admin = await atConsole(group, "admin");
  await admin.post("admin/people/add", { email, name: "Mo", role: "front_desk", properties: "beach" });
  await group.api("POST", "/people", { email, role: "manager" });
  const before = await moIn(group);
  const again = { email: "MO@example.com", name: "Other", role: "front_desk", properties: "lodge" };
  expect(await admin.post("admin/people/add", again)).toMatchObject({
    status: 409,
    text: expect.stringContaining("Already exists"),
  });
  expect(await moIn(group)).toEqual({ ...before, state: "not_signed_in" });

  const page = await admin.get(`admin/people/${before.id}`);
  expect(ticked(page)).toEqual(["beach"]);
  expect(page.html).not.toContain('<option value="manager"');
  expect(ticked(await admin.get(`admin/people/${before.id}?role=manager`))).toEqual(["*"]);
});

test("someone who never acted is removed with their key and link, and anyone else is kept", async () => {
  const group = await newGroup();
  const admin = await atConsole(group, "admin");
  const { key } = await group.api("POST", "/keys", { email, role: "manager" });
  const link = await invite(group, email);
  const { action, fields } = formOn(await admin.get(`admin/people/${(await moIn(group)).id}`), "remove");
  expect((await admin.post(action, fields)).text).toContain(`Removed ${email}`);
  expect(await moIn(group)).toBeUndefined();
  expect([(await postMcp(LIST_TOOLS, { key })).status, (await newBrowser().get(link)).status]).toEqual([
    401, 404,
  ]);

  await atConsole(group, "manager", { email });
  await expect(group.api("POST", "/people/remove", { email })).rejects.toThrow(/409.*Disable them instead/);
  expect((await moIn(group)).state).toBe("active");
});

test("leaving out the hotels does not widen an offered role, in a second invitation or in a key", async () => {
  const group = await newGroup();
  const offer = { role: "manager", properties: ["beach"] };
  await group.api("POST", "/invitations", { email, ...offer });
  expect(await group.api("POST", "/invitations", { email, role: "manager" })).toMatchObject(offer);
  await group.api("POST", "/keys", { email, role: "manager" });
  expect((await moIn(group)).grants).toEqual([offer]);
  expect((await group.api("GET", "/keys")).keys).toMatchObject([offer]);
});

test.each([
  ["invitations", "manager"],
  ["keys", "importer"],
])("a hotel is kept until the %s that name it are revoked", async (kind, role) => {
  const group = await newGroup();
  const { id } = await group.api("POST", `/${kind}`, { email, role, properties: ["lodge"] });
  await expect(group.api("DELETE", "/properties/lodge")).rejects.toThrow(/409.*still has/);
  await group.api("POST", `/${kind}/${id}/revoke`);
  expect(await group.api("DELETE", "/properties/lodge")).toMatchObject({ id: "lodge" });
});

test("unlinking an account does not bring back an admin's void link", async () => {
  const group = await newGroup();
  const provider = await withProvider(group);
  await group.api("POST", "/people", { email, role: "manager" });
  const admin = await atConsole(group, "admin");
  await admin.post("admin/invitations/invite", { email, role: "manager", properties: "*" });
  advanceClock(7 * DAY_MS + 1);
  expect(await comeByCompanyAccount(group, provider)).toBe(true);
  expect(await invitationsOf(group)).toMatchObject([{ state: "void" }]);
  await group.api("POST", "/people/unlink", { email });
  expect(await invitationsOf(group)).toEqual([]);
});
