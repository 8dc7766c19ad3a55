import { expect, test } from "vitest";
import { DAY_MS } from "../../../src/kernel/dates.ts";
import { advanceClock } from "../../support/worker/clock.ts";
import { atConsole, formOn, newBrowser } from "../../support/worker/console.ts";
import { newGroup } from "../../support/worker/group.ts";
import { fakeAddresses, ringUntil } from "../../support/worker/outbox.ts";
import {
  fakeProvider,
  invite,
  isSignedIn,
  newAuthenticator,
  PROVIDER,
  withProvider,
} from "../../support/worker/sign-in.ts";

const BOSS = "boss@example.com";
const PAGE = "admin/sign-in";
const DISCOVERY = "/.well-known/openid-configuration";
const accountOf = (email, email_verified = true) => ({ sub: `id-${email}`, email, email_verified });

async function setUp(start = withProvider) {
  const group = await newGroup();
  const provider = await start(group);
  const admin = await atConsole(group, "admin");
  const formAt = async (path, name) => formOn(await admin.get(path), name);
  return {
    group,
    provider,
    admin,
    formAt,
    async press(path, name, typed = {}) {
      const { action, fields } = await formAt(path, name);
      return admin.post(action, { ...fields, ...typed });
    },
    tryAs: async (claims) =>
      admin.get(await provider.callbackFor(admin, claims, { form: await formAt(PAGE, "try") })),
    async signIn(claims, from) {
      const browser = newBrowser();
      const page = await browser.get(await provider.callbackFor(browser, claims, { from }));
      return { ...page, browser, isIn: await isSignedIn(browser, group) };
    },
  };
}

async function pageOf(group, email) {
  const { people } = await group.api("GET", "/people");
  return `admin/people/${people.find((person) => person.email === email).id}`;
}

const isOn = async (group) => (await group.api("GET", "/oidc")).provider !== null;
const linkOn = ({ text }) => /\/invite\/\S+/.exec(text)[0];

async function joinByPasskey(link) {
  const [browser, device] = [newBrowser(), await newAuthenticator()];
  await browser.post(`${link}/passkey`, await device.create(browser, `${link}/passkey`));
  return browser;
}

test("a provider is on only once it has been checked, tried and turned on", async () => {
  const { group, admin, press, formAt, tryAs, signIn } = await setUp(fakeProvider);
  const saved = await press(PAGE, "check", { ...PROVIDER, issuer: ` ${PROVIDER.issuer} ` });
  expect(saved.html).not.toContain(PROVIDER.client_secret);
  const { draft } = formOn(saved, "try").fields;
  expect((await admin.post(`${PAGE}/turn-on`, { draft })).text).toContain("Try the company sign-in once");

  expect((await tryAs(accountOf("desk@example.com"))).text).toContain("knew you as desk@example.com");
  expect((await press(PAGE, "turn-on")).text).toContain("could lock you out");
  expect((await tryAs(accountOf(admin.email, false))).text).toContain("does not vouch for emails");
  expect(await isOn(group)).toBe(false);

  expect((await press(PAGE, "turn-on")).text).toContain("Company sign-in is on");
  expect((await signIn(accountOf(admin.email, false))).isIn).toBe(true);
  expect((await signIn(accountOf("desk@example.com"))).isIn).toBe(false);
  expect(await formAt(PAGE, "try")).toBeUndefined();
  expect((await press(PAGE, "turn-off")).text).toContain("would lock you out");
});

test.for([
  ["has nothing there", () => new Response("", { status: 404 }), "answered 404"],
  ["is a web page", () => new Response("<html>"), "No OpenID Connect provider"],
  [
    "goes by another name",
    () => ({ issuer: "https://id.example/v2" }),
    "calls its issuer https://id.example/v2",
  ],
  ["names no endpoints", () => ({ issuer: PROVIDER.issuer }), "does not name https addresses"],
  ["is down", () => expect.unreachable("no connection"), "could not be reached"],
])("an issuer that %s is refused with the cause", async ([, reply, words]) => {
  const { provider, press } = await setUp(fakeProvider);
  provider.replies[DISCOVERY] = reply;
  const page = await press(PAGE, "check", PROVIDER);
  expect(page).toMatchObject({ status: 400, text: expect.stringContaining(words) });
  expect(page.html).toContain(`value="${PROVIDER.client_id}"`);
  expect(formOn(page, "try")).toBeUndefined();
});

test("new details need their own trial, and a wrong secret fails it and leaves the provider in use", async () => {
  const { group, provider, admin, press, formAt, tryAs } = await setUp();
  await press(PAGE, "check", PROVIDER);
  await tryAs(accountOf(admin.email));
  const earlier = await formAt(PAGE, "turn-on");
  await press(PAGE, "check", { ...PROVIDER, client_id: "other" });
  expect((await admin.post(earlier.action, earlier.fields)).status).toBe(409);

  provider.replies["/token"] = () => Response.json({ error: "invalid_client" }, { status: 401 });
  const failed = await tryAs(accountOf(admin.email));
  expect(failed.text).toContain("client id or client secret");
  expect(formOn(failed, "turn-on")).toBeUndefined();
  expect(formOn(await press(PAGE, "discard"), "try")).toBeUndefined();
  expect((await group.api("GET", "/oidc")).provider.client_id).toBe(PROVIDER.client_id);
});

test("an admin with a passkey turns it off, and a manager can do none of this", async () => {
  const { group, admin } = await setUp();
  const manager = await atConsole(group, "manager");
  for (const path of [`${PAGE}/check`, `${PAGE}/turn-off`, `${await pageOf(group, admin.email)}/recover`]) {
    expect((await manager.post(path, { ...PROVIDER, email: admin.email })).status).toBe(403);
  }
  const other = await joinByPasskey(await invite(group, BOSS, "admin"));
  await other.post(`/console/${group.id}/${PAGE}/turn-off`);
  expect(await isOn(group)).toBe(false);
});

test("the provider is always told to ask who is there", async () => {
  const { group } = await setUp();
  for (const from of [`/sign-in/${group.id}`, await invite(group, BOSS)]) {
    const { location } = await newBrowser().post(`${from}/oidc`);
    expect(new URL(location).searchParams.get("prompt")).toBe("login");
  }
});

test.for([true, false])(
  "an invitation refuses a shared account (verified: %s), and still works",
  async (isVerified) => {
    const { group, signIn } = await setUp();
    const link = await invite(group, BOSS);
    const refused = await signIn(accountOf("desk@example.com", isVerified), link);
    expect(refused).toMatchObject({ isIn: false, text: expect.stringContaining("desk@example.com") });
    expect(formOn(refused, "oidc").action).toBe(`${link}/oidc`);
    expect((await signIn(accountOf("Boss@example.com", isVerified), link)).isIn).toBe(true);
  },
);

test("an admin allows one other address, and can unlink it again", async () => {
  const { group, press, signIn } = await setUp();
  const link = await invite(group, BOSS);
  const page = await pageOf(group, BOSS);
  await press(page, "allow-account", { account_email: "B.Oss@corp.example" });
  expect((await signIn(accountOf("desk@example.com"), link)).isIn).toBe(false);
  const { browser, isIn } = await signIn(accountOf("b.oss@corp.example"), link);
  expect(isIn).toBe(true);

  expect((await press(page, "unlink")).text).toContain("Not linked");
  expect(await isSignedIn(browser, group)).toBe(false);
  expect((await signIn(accountOf("b.oss@corp.example"))).isIn).toBe(false);
  expect((await signIn(accountOf(BOSS))).isIn).toBe(true);
});

test("a recovery link is recorded and announced, and replaces the lost passkey when it is used", async () => {
  const { group, admin, press } = await setUp(() => null);
  const webhook = await fakeAddresses().webhook(group);
  const lost = await joinByPasskey(await invite(group, BOSS));
  const page = await pageOf(group, BOSS);
  const link = linkOn(await press(page, "recover"));
  expect(await isSignedIn(lost, group)).toBe(true);

  await ringUntil(group, () => expect(webhook.bodies).toHaveLength(1));
  expect(webhook.bodies[0]).toContain("recovery link");
  expect(webhook.bodies[0]).not.toContain(link);
  expect((await group.records()).find(({ tool }) => tool === "person.recover")).toMatchObject({
    role: "admin",
    status: "ok",
    target: page.split("/").at(-1),
  });
  expect(await isSignedIn(await joinByPasskey(link), group, BOSS)).toBe(true);
  expect(await isSignedIn(lost, group)).toBe(false);
  expect((await newBrowser().get(link)).status).toBe(404);
  expect((await admin.post(`${page}/recover`, { email: admin.email })).text).toContain("their own access");
});

test("a recovery link lasts a day", async () => {
  const { group, press } = await setUp(() => null);
  await atConsole(group, "manager", { email: BOSS });
  const link = linkOn(await press(await pageOf(group, BOSS), "recover"));
  expect((await newBrowser().get(link)).status).toBe(200);
  advanceClock(DAY_MS + 1);
  expect((await newBrowser().get(link)).status).toBe(404);
});
