import { env } from "cloudflare:workers";
import { expect, onTestFinished, test, vi } from "vitest";
import { MINUTE_MS } from "../../../src/kernel/dates.ts";
import { newFakeStripe } from "../../support/stripe.ts";
import { checkout } from "../../support/worker/checkout.ts";
import { advanceClock } from "../../support/worker/clock.ts";
import { atConsole, formOn } from "../../support/worker/console.ts";
import { everythingStored } from "../../support/worker/database.ts";
import { newGroup } from "../../support/worker/group.ts";
import { BASE_URL } from "../../support/worker/http.ts";
import { overrideSettings } from "../../support/worker/settings.ts";

const PAGE = "admin/hotels/beach";
const WRONG = "sk_test_aMistypedKey";

function withStripe(group) {
  const [fake, live] = [newFakeStripe(), newFakeStripe({ livemode: true })];
  const stub = vi.spyOn(globalThis, "fetch").mockImplementation((...sent) => {
    const request = new Request(...sent);
    return (request.headers.get("Authorization")?.includes("_live_") ? live : fake).fetch(request);
  });
  onTestFinished(() => stub.mockRestore());
  const paysByLink = env.DB.prepare(
    "SELECT property_id FROM properties WHERE hotel_group_id = ? AND pays_by_link",
  );
  return {
    fake,
    live,
    connect: (more = {}, property = "beach") =>
      group.api("PUT", `/payments/${property}`, { credentials: fake.credentials, ...more }),
    payingByLink: async () => (await paysByLink.bind(group.id).raw()).flat(),
  };
}

test("an admin connects and disconnects, and no page, result, log, record or row shows a secret", async () => {
  const logs = ["log", "info", "warn", "error"].map((level) => vi.spyOn(console, level));
  onTestFinished(() => logs.map((log) => log.mockRestore()));
  const group = await newGroup();
  const { fake, live, payingByLink } = withStripe(group);
  const admin = await atConsole(group, "admin");
  const seen = [await admin.get(PAGE)];
  async function press(name, more = {}) {
    const { action, fields } = formOn(seen.at(-1), name);
    seen.push(await admin.post(action, { ...fields, ...more }));
    return seen.at(-1);
  }
  const webhook_url = `${BASE_URL}/hooks/stripe/${group.id}/beach`;
  expect(seen[0].text).toMatch(/Payment by link Not connected .*only a fake.*checkout\.session\.completed/);
  expect(seen[0].text).toContain(webhook_url);

  expect((await admin.get("admin/hotels")).text).toContain("Stripe account");
  const { text } = await press("connect-stripe", { ...fake.credentials, secret_key: "pk_test_public" });
  expect(text).toMatch(/That is the publishable key.*starts with sk_/);
  expect(text).not.toContain("credentials.");
  const refused = await press("connect-stripe", { ...fake.credentials, secret_key: WRONG });
  expect(refused).toMatchObject({ status: 400, text: expect.stringContaining("check the secret key") });
  expect(await payingByLink()).toEqual([]);
  expect((await press("connect-stripe", fake.credentials)).text).toMatch(/Test mode .*no money arrives/);
  expect((await press("connect-stripe", live.credentials)).text).toContain("Payment by link Live mode");
  expect(await payingByLink()).toEqual(["beach"]);
  expect((await admin.get("admin/hotels/lodge")).text).toContain("Payment by link Not connected");
  const status = await group.api("GET", "/payments");
  expect(status.hotels).toMatchObject([{ property: "beach", mode: "live", webhook_url }]);

  const kept = [await everythingStored(group.id), await group.records()];
  const everything = JSON.stringify([seen, status, kept, logs.map((log) => log.mock.calls)]);
  for (const secret of [WRONG, ...Object.values(fake.credentials), ...Object.values(live.credentials)])
    expect(everything).not.toContain(secret);

  expect((await press("disconnect-stripe")).text).toContain("Payment by link Not connected");
  expect(await payingByLink()).toEqual([]);
  expect(await group.api("GET", "/payments")).toEqual({ hotels: [] });
});

test("each wrong way to connect is refused with its cause, and connects nothing", async () => {
  const group = await newGroup();
  const { fake, connect, payingByLink } = withStripe(group);
  const having = (more) => ({ credentials: { ...fake.credentials, ...more } });
  await group.api("POST", "/properties", {
    id: "nile",
    name: "Nile",
    time_zone: "Africa/Kampala",
    currency: "UGX",
  });
  await expect(connect({}, "nile")).rejects.toThrow(/409.*UGX/);
  await expect(connect({}, "nowhere")).rejects.toThrow(/404.*no hotel nowhere/);
  await expect(connect(having({ secret_key: "pk_test_public" }))).rejects.toThrow(/400.*starts with sk_/);
  await expect(connect(having({ webhook_secret: undefined }))).rejects.toThrow(/400.*webhook_secret/);
  await expect(connect({ base_url: "http://stripe.example" })).rejects.toThrow(/400.*https/);
  await expect(group.api("DELETE", "/payments/beach")).rejects.toThrow(/404.*connected to Stripe/);
  const manager = await atConsole(group, "manager");
  for (const form of ["connect-stripe", "disconnect-stripe"])
    expect((await manager.post(`${PAGE}/payments/${form}`, fake.credentials)).status).toBe(403);
  expect(fake.requests).toEqual([]);

  fake.failNext(500);
  await expect(connect()).rejects.toThrow(/503.*HTTP 500/);
  await overrideSettings({ CREDENTIALS_KEY: "" });
  await expect(connect()).rejects.toThrow(/503.*no CREDENTIALS_KEY/);
  await overrideSettings({ DEPLOYMENT: "demo" });
  await expect(connect()).rejects.toThrow(/403.*demo/);
  expect(await payingByLink()).toEqual([]);
});

test("while a guest is paying, the key can be replaced, but the account stays in its mode and connected", async () => {
  const { group, book } = await checkout();
  const { live, connect, payingByLink } = withStripe(group);
  await connect();
  await env.DB.prepare(
    `INSERT INTO checkouts (hotel_group_id, property_id, booking_id, checkout_id, amount_minor, status, expires_at)
     VALUES (?, 'beach', ?, 'CO-1', 10005, 'open', ?)`,
  )
    .bind(group.id, await book(), new Date(Date.now() + MINUTE_MS).toISOString())
    .run();
  await expect(group.api("DELETE", "/payments/beach")).rejects.toThrow(/409.*A guest is paying/);
  await expect(connect({ credentials: live.credentials })).rejects.toThrow(/409.*A guest is paying/);
  expect((await connect()).mode).toBe("test");

  advanceClock(MINUTE_MS);
  await group.api("DELETE", "/payments/beach");
  expect(await payingByLink()).toEqual([]);
});
