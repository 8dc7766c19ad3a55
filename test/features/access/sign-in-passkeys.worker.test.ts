import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { perform, requesterOf } from "../../../src/engine/pipeline/operation.ts";
import { consoleCallerOf } from "../../../src/features/access/callers.ts";
import { setIdentityProvider } from "../../../src/features/access/operations/identity-provider.ts";
import { invitePerson } from "../../../src/features/access/operations/invitations.ts";
import { MAX_RECORDED_FAILURES_PER_HOUR } from "../../../src/features/access/sign-in/attempts.ts";
import { People } from "../../../src/features/access/store/people.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../../src/kernel/dates.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { advanceClock, setClock } from "../../support/worker/clock.ts";
import { atConsole, newBrowser } from "../../support/worker/console.ts";
import { newGroup } from "../../support/worker/group.ts";
import { invite, isSignedIn, newAuthenticator, signInRecords } from "../../support/worker/sign-in.ts";

const MO = "mo@example.com";

async function join(link) {
  const [browser, device] = [newBrowser(), await newAuthenticator()];
  await browser.post(`${link}/passkey`, await device.create(browser, `${link}/passkey`));
  return { browser, device };
}

async function signsIn(group, device, flaw) {
  const [browser, path] = [newBrowser(), `/sign-in/${group.id}/passkey`];
  await browser.post(path, await device.get(browser, path, flaw));
  return isSignedIn(browser, group, MO);
}

/** Acts as the console does for an admin, on the group as it is now. */
async function asAdmin({ id, api }) {
  await api("POST", "/people", { email: "admin@example.com", role: "admin" });
  const services = servicesOf(env);
  const group = await services.directory.group(id);
  const person = await new People(services.database(id)).byEmail("admin@example.com");
  const signedIn = { group, person, signIn: { signInId: "SIN-TEST", expiresAt: null } };
  return requesterOf(
    services,
    group,
    consoleCallerOf(signedIn, { role: "admin", properties: null }, services),
  );
}

test("an invitation survives being opened, works once, and leaves a passkey that signs in", async () => {
  const group = await newGroup();
  const link = await invite(group, MO);
  expect((await newBrowser().get(link)).text).toContain(MO);
  const { browser, device } = await join(link);

  expect(await isSignedIn(browser, group, MO)).toBe(true);
  expect((await newBrowser().get(link)).status).toBe(404);
  expect(await signsIn(group, device)).toBe(true);
  expect(await signInRecords(group)).toEqual(["ok passkey", "ok passkey"]);
});

test("of two people racing for one invitation, one gets in", async () => {
  const group = await newGroup();
  const path = `${await invite(group, MO)}/passkey`;
  const browsers = [newBrowser(), newBrowser()];
  const answers = await Promise.all(
    browsers.map(async (browser) => (await newAuthenticator()).create(browser, path)),
  );
  await Promise.all(browsers.map((browser, index) => browser.post(path, answers[index])));
  expect((await Promise.all(browsers.map((browser) => isSignedIn(browser, group)))).sort()).toEqual([
    false,
    true,
  ]);
});

test("a replaced, revoked, expired or made-up invitation gets the same page", async () => {
  const group = await newGroup();
  const [replaced, revoked] = [await invite(group, MO), await invite(group, MO)];
  const [{ id }] = (await group.api("GET", "/invitations")).invitations;
  await group.api("POST", `/invitations/${id}/revoke`);
  const pages = await Promise.all(
    [replaced, revoked, "/invite/nobody.123"].map((link) => newBrowser().get(link)),
  );
  const expired = await invite(group, MO);
  advanceClock(7 * DAY_MS + 1);
  pages.push(await newBrowser().get(expired));
  expect(pages.map(({ status }) => status)).toEqual([404, 404, 404, 404]);
  expect(new Set(pages.map(({ html }) => html)).size).toBe(1);
});

test("an admin can invite only a newcomer, and cannot set a provider untried", async () => {
  const group = await newGroup();
  const [keyHolder, atWork] = [await group.as("manager"), await atConsole(group, "manager")];
  const admin = await asAdmin(group);
  for (const { email } of [keyHolder, atWork]) {
    await expect(perform(admin, invitePerson, { email })).rejects.toThrow("already has access");
  }
  await expect(perform(admin, invitePerson, { email: "admin@example.com" })).rejects.toThrow(
    "their own access",
  );
  await expect(perform(admin, setIdentityProvider, {})).rejects.toThrow("Only the operator");

  const { url } = await perform(admin, invitePerson, { email: MO, role: "manager" });
  expect((await newBrowser().get(url)).status).toBe(200);
  await group.as("manager", { email: MO });
  expect((await newBrowser().get(url)).status).toBe(404);

  const joined = await perform(await asAdmin(group), invitePerson, {
    email: "new@example.com",
    role: "finance",
  });
  expect(await isSignedIn((await join(joined.url)).browser, group, "new@example.com")).toBe(true);
});

test("the operator's second invitation replaces a lost passkey and ends its sign-ins", async () => {
  const group = await newGroup();
  const lost = await join(await invite(group, MO));
  const fresh = await join(await invite(group, MO));
  expect(await isSignedIn(lost.browser, group)).toBe(false);
  expect(await signsIn(group, lost.device)).toBe(false);
  expect(await signsIn(group, fresh.device)).toBe(true);
});

test("a passkey is refused when locked, forged, used on another site or group, or its person is disabled", async () => {
  const group = await newGroup();
  const { device } = await join(await invite(group, MO));
  for (const flaw of [{ isUnlocked: false }, { isForged: true }, { origin: "https://elsewhere.example" }]) {
    expect(await signsIn(group, device, flaw)).toBe(false);
  }
  expect(await signsIn(await newGroup(), device)).toBe(false);
  await group.api("POST", "/people/disable", { email: MO });
  expect(await signsIn(group, device)).toBe(false);
  expect(await signInRecords(group)).toEqual(["ok passkey", ...Array(4).fill("denied passkey")]);
});

test("a challenge works once, in its own browser, for ten minutes", async () => {
  const group = await newGroup();
  const { device } = await join(await invite(group, MO));
  const [browser, path] = [newBrowser(), `/sign-in/${group.id}/passkey`];
  const answer = { ...(await device.get(browser, path)), next: "/" };
  expect((await newBrowser().post(path, answer)).status).toBe(403);
  expect((await browser.post(path, answer)).status).toBe(200);
  expect((await browser.post(path, answer)).status).toBe(403);

  const late = await device.get(browser, path);
  advanceClock(10 * MINUTE_MS + 1);
  expect((await browser.post(path, late)).text).toContain("has expired");
});

test("strangers cannot flood the audit log", async () => {
  setClock("2040-01-01T10:00:00Z");
  const group = await newGroup();
  const fail = () => newBrowser().post(`/sign-in/${group.id}/passkey`, { answer: "null" });
  await Promise.all(Array.from({ length: MAX_RECORDED_FAILURES_PER_HOUR + 5 }, fail));
  expect(await signInRecords(group)).toHaveLength(MAX_RECORDED_FAILURES_PER_HOUR);
  advanceClock(HOUR_MS);
  await fail();
  expect(await signInRecords(group)).toHaveLength(MAX_RECORDED_FAILURES_PER_HOUR + 1);
});
