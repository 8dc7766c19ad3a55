import { env } from "cloudflare:workers";
import { getTableName } from "drizzle-orm";
import { expect, onTestFinished, test, vi } from "vitest";
import { allOf } from "../../../src/engine/feature.ts";
import { FEATURES } from "../../../src/features.ts";
import { apaleoFake } from "../../support/pms/apaleo.ts";
import { newFakePms } from "../../support/pms/fake.ts";
import { backUp, lose, restore } from "../../support/worker/backup.ts";
import { atConsole, formOn } from "../../support/worker/console.ts";
import { newGroup } from "../../support/worker/group.ts";
import { tryAdmin } from "../../support/worker/http.ts";
import { overrideSettings } from "../../support/worker/settings.ts";

const PAGE = "admin/hotels/beach";
const SECRET = apaleoFake.credentials.client_secret;
const WRONG = "a-mistyped-secret";

async function hotelWithPms() {
  const group = await newGroup();
  const fake = newFakePms(apaleoFake, { name: "Beach <b>Resort</b>" });
  const stub = vi
    .spyOn(globalThis, "fetch")
    .mockImplementation((...sent) => fake.fetch(new Request(...sent)));
  onTestFinished(async () => {
    await tryAdmin("DELETE", `/groups/${group.id}/pms/beach`);
    stub.mockRestore();
  });
  const place = {
    hotel_code: fake.hotelCode,
    base_url: "https://pms.example",
    token_url: `https://pms.example${fake.tokenPath}`,
  };
  const named = (kind) => Object.entries(fake[kind]).map(([name, value]) => [`${kind}.${name}`, value]);
  const rowsOf = async (table) =>
    (await env.DB.prepare(`SELECT * FROM ${table} WHERE hotel_group_id = ?`).bind(group.id).all()).results;
  return {
    group,
    fake,
    rowsOf,
    typed: { ...place, ...Object.fromEntries([...named("credentials"), ...named("settings")]) },
    connect: () =>
      group.api("PUT", "/pms/beach", { ...place, system: "apaleo", credentials: fake.credentials }),
    sync: async () => (await group.api("POST", "/pms/sync", {})).hotels[0],
    bookingIds: async () => (await rowsOf("bookings")).map(({ booking_id }) => booking_id),
  };
}

test("an admin connects, syncs and disconnects, and no page, result, log or row shows a credential", async () => {
  const logs = ["log", "info", "warn", "error"].map((level) => vi.spyOn(console, level));
  onTestFinished(() => logs.map((log) => log.mockRestore()));
  const { group, fake, typed, rowsOf, bookingIds } = await hotelWithPms();
  const stay = fake.addStay();
  const admin = await atConsole(group, "admin");
  const seen = [await admin.get(PAGE)];
  async function press(name, more = {}) {
    const { action, fields } = formOn(seen.at(-1), name);
    seen.push(await admin.post(action, { ...fields, ...more }));
    return seen.at(-1);
  }
  expect(seen[0].text).toMatch(/Not connected .*only fakes.*test hotel first/);

  const refused = await press("apaleo", { ...typed, "credentials.client_secret": WRONG });
  expect(refused).toMatchObject({ status: 400, text: expect.stringContaining("check the credentials") });
  expect(refused.html).toContain(`name="hotel_code" value="${fake.hotelCode}"`);

  const connected = await press("apaleo", typed);
  expect(connected.text).toContain(
    "Beach &lt;b&gt;Resort&lt;/b&gt; Its time zone America/New_York Its currency USD Posting Off",
  );
  expect(connected.text).toContain((await group.api("GET", "/pms")).hotels[0].webhook_url);
  expect((await press("sync")).text).toMatch(/The sync has ended.* Live .*Last sync just now Backlog None/);
  expect(await bookingIds()).toEqual([stay.bookingId]);
  expect((await press("posting")).text).toContain("Posting On");
  expect((await press("posting")).text).toContain("Posting Off");
  expect((await admin.get("admin/hotels/lodge")).text).toContain("Not connected");

  fake.isRevoked = true;
  fake.expireTokens();
  expect((await press("sync")).text).toMatch(
    /The sync failed\. The PMS answered HTTP 40.*Credentials refused/,
  );
  const overview = await admin.get("admin/hotels");
  expect(overview.text).toMatch(/beach Apaleo Posting off Credentials refused The PMS answered/);

  const stored = await Promise.all(allOf(FEATURES, "tables").map(getTableName).map(rowsOf));
  const results = [await group.api("GET", "/pms"), await group.records()];
  const everything = JSON.stringify([seen, overview, stored, results, logs.map((log) => log.mock.calls)]);
  for (const secret of [SECRET, WRONG, btoa(`${fake.credentials.client_id}:${SECRET}`)])
    expect(everything).not.toContain(secret);

  expect((await press("disconnect")).text).toContain("Not connected");
  expect(await rowsOf("pms_connections")).toEqual([]);
});

test("no other role can use the card's forms", async () => {
  const { group, fake, typed } = await hotelWithPms();
  const manager = await atConsole(group, "manager");
  for (const form of ["connect/apaleo", "sync", "posting", "disconnect"])
    expect((await manager.post(`${PAGE}/pms/${form}`, typed)).status, form).toBe(403);
  expect(fake.requests).toEqual([]);
});

test.each([
  ["before", undefined],
  ["during", "/cut"],
])(
  "a hotel connected %s a backup syncs by itself after a restore under another key",
  { tags: ["slow"] },
  async (_, step) => {
    const { group, fake, connect, sync, bookingIds } = await hotelWithPms();
    const load = () => connect().then(sync);
    if (step === undefined) await load();
    const lines = await backUp(group, async (path) => step && path.endsWith(step) && (await load()));
    expect(lines.join()).not.toContain(SECRET);
    const missed = fake.addStay({ modifiedAt: new Date(Date.now() - 86_400_000).toISOString() });

    await lose(group);
    await overrideSettings({ CREDENTIALS_KEY: "d".repeat(64) });
    await restore(lines);
    await expect.poll(bookingIds, { timeout: 20_000 }).toEqual([missed.bookingId]);
    expect(await sync()).toMatchObject({ state: "live", last_error: null });
  },
);

test("under another key a sync and a backup say what to do, and connecting again mends both", {
  tags: ["slow"],
}, async () => {
  const { group, connect, sync } = await hotelWithPms();
  await connect();
  await sync();
  await overrideSettings({ CREDENTIALS_KEY: "d".repeat(64) });
  expect((await sync()).last_error.message).toMatch(/CREDENTIALS_KEY.*connect again/);
  await expect(backUp(group)).rejects.toThrow(/CREDENTIALS_KEY.*connect again/);
  await connect();
  expect((await sync()).state).toBe("live");
  expect((await backUp(group)).join()).toContain('"table":"pms_connections"');
});

test("without a key nothing is connected", async () => {
  const { connect, rowsOf } = await hotelWithPms();
  await overrideSettings({ CREDENTIALS_KEY: "" });
  await expect(connect()).rejects.toThrow(/503.*no CREDENTIALS_KEY/);
  expect(await rowsOf("pms_connections")).toEqual([]);
});
