import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { newBrowser } from "../../support/worker/console.ts";
import { newGroup } from "../../support/worker/group.ts";
import { send, tryAdmin } from "../../support/worker/http.ts";
import { invite, isSignedIn, signInRecords, withProvider } from "../../support/worker/sign-in.ts";

const MO = "mo@example.com";
const MOS_ACCOUNT = { sub: "mo-1", email: "Mo@Example.com", email_verified: true };

async function setUp() {
  const group = await newGroup();
  await group.api("POST", "/people", { email: MO, role: "manager" });
  const provider = await withProvider(group);
  async function signIn(claims, options) {
    const browser = newBrowser();
    const page = await browser.get(await provider.callbackFor(browser, claims, options));
    return { ...page, isMo: await isSignedIn(browser, group, MO) };
  }
  return { group, provider, signIn };
}

test("a verified email links once; after that only the subject counts", async () => {
  const { group, signIn } = await setUp();
  expect(await signIn(MOS_ACCOUNT, { next: "/?back=1" })).toMatchObject({ isMo: true, path: "/?back=1" });
  expect((await signIn({ sub: "mo-1", email: "renamed@example.com" })).isMo).toBe(true);
  expect(await signIn({ ...MOS_ACCOUNT, sub: "another" })).toMatchObject({
    isMo: false,
    text: expect.stringContaining("already linked"),
  });
  expect(await signInRecords(group)).toEqual(["ok oidc", "ok oidc", "denied oidc"]);
});

test.for([
  ["an unverified email", { email_verified: false }, "no verified email"],
  ["an email with no word on verification", { email_verified: undefined }, "no verified email"],
  ["an unknown email", { email: "stranger@example.com" }, "Nobody in this hotel group"],
  ["a wrong nonce", { nonce: "other" }, "could not be verified"],
  ["a wrong audience", { aud: "other" }, "could not be verified"],
  ["a wrong issuer", { iss: "https://other.example" }, "could not be verified"],
  ["an expired token", { exp: 1 }, "could not be verified"],
])("%s is refused and recorded", async ([, claims, words]) => {
  const { group, signIn } = await setUp();
  const page = await signIn({ ...MOS_ACCOUNT, ...claims }, { next: "/come-back" });
  expect(page).toMatchObject({ status: 403, isMo: false, text: expect.stringContaining(words) });
  expect(page.html).toContain('value="/come-back"');
  expect(await signInRecords(group)).toEqual(["denied oidc"]);
});

test("a callback needs its own state and its own browser, and works once", async () => {
  const { provider } = await setUp();
  const [browser, other] = [newBrowser(), newBrowser()];
  await provider.callbackFor(other, MOS_ACCOUNT);
  const callback = await provider.callbackFor(browser, MOS_ACCOUNT);
  expect((await browser.get(`${callback}0`)).status).toBe(403);
  expect((await other.get(callback)).status).toBe(403);
  expect((await browser.get(callback)).status).toBe(200);
  expect((await browser.get(callback)).status).toBe(403);
});

test("an invitation links an account that has no verified email, but not a colleague's", async () => {
  const { group, signIn } = await setUp();
  expect((await signIn({ sub: "entra-1" }, { from: await invite(group, MO) })).isMo).toBe(true);
  expect((await signIn({ sub: "entra-1" })).isMo).toBe(true);
  const from = await invite(group, "jo@example.com");
  expect((await signIn({ sub: "entra-1" }, { from })).text).toContain("belongs to someone else");
});

test("a disabled person is refused, and nobody is sent on to another site", async () => {
  const { group, signIn } = await setUp();
  for (const next of ["https://elsewhere.example", "//elsewhere.example", "/\\elsewhere.example"]) {
    expect((await signIn(MOS_ACCOUNT, { next })).path).toMatch(/^\/console/);
  }
  await group.api("POST", "/people/disable", { email: MO });
  expect(await signIn(MOS_ACCOUNT)).toMatchObject({ status: 403, isMo: false });
});

test("a provider needs https, never shows its secret, and can be removed", async () => {
  const { group } = await setUp();
  const path = `/groups/${group.id}/oidc`;
  const at = (issuer) => ({ issuer, client_id: "id", client_secret: "secret" });
  expect((await tryAdmin("PUT", path, at("http://id.example"))).status).toBe(400);
  const init = {
    method: "PUT",
    headers: { Authorization: `Bearer ${env.OPERATOR_KEY}` },
    body: JSON.stringify(at("http://localhost:9000")),
  };
  expect((await send(`/admin/v1${path}`, init, { ...env, DEPLOYMENT: "real" })).status).toBe(400);
  expect(Object.keys((await group.api("GET", "/oidc")).provider)).toEqual([
    "issuer",
    "client_id",
    "redirect_uri",
  ]);

  await group.api("DELETE", "/oidc");
  expect((await newBrowser().post(`/sign-in/${group.id}/oidc`)).text).toContain("no company sign-in");
});
