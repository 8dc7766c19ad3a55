import { describe, expect, test, vi } from "vitest";
import { Sequencer } from "../../../src/engine/ledger/sequencer.ts";
import { addDays, HOUR_MS, MINUTE_MS, SECOND_MS } from "../../../src/kernel/dates.ts";
import { apaleoFake } from "../../support/pms/apaleo.ts";
import { mewsFake } from "../../support/pms/mews.ts";
import { operaFake } from "../../support/pms/opera.ts";
import { advanceClock } from "../../support/worker/clock.ts";
import { everythingStored } from "../../support/worker/database.ts";
import { send } from "../../support/worker/http.ts";
import { ringIfDue } from "../../support/worker/outbox.ts";
import { hotelOn, liveHotel, TODAY } from "../../support/worker/pms.ts";

const CARD = "4111 1111 1111 1111";
const now = () => new Date().toISOString();
const feedOf = async (hotel, kind) => (await hotel.rows("feeds")).find((feed) => feed.kind === kind)?.as_of;
const hook = async (url) => (await send(new URL(url).pathname, { method: "POST", body: "{}" })).status;

describe("Apaleo", () => syncsWith(apaleoFake));
describe("Mews", { tags: ["slow"] }, () => syncsWith(mewsFake));
describe("OPERA Cloud", { tags: ["slow"] }, () => syncsWith(operaFake));

function syncsWith(vendor) {
  test("a first load goes through every page, with a restart at each request, and doubles no booking of a file", async () => {
    const hotel = await hotelOn(vendor);
    const { fake, group } = hotel;
    const stay = fake.addStay({ notes: `Card ${CARD}` });
    fake.addLine(stay, { amount: 300, text: `Paid by ${CARD}` });
    const coming = { checkIn: addDays(TODAY, 5), checkOut: addDays(TODAY, 7), status: "confirmed" };
    for (let n = 0; n < 210; n++) fake.addStay({ ...coming, isMalformed: n === 7 });
    await group.addBookings([{ booking_id: stay.bookingId, total: "1.00" }]);
    await hotel.connect();

    // Each start gets further than the one before, so every step is cut short once.
    let restarts = 0;
    for (; !(await hotel.progress())?.lastPass; restarts++) {
      let left = restarts;
      const held = hotel.hold(() => left-- === 0);
      await hotel.until(async () => expect(held.isReached || (await hotel.progress()).lastPass).toBeTruthy());
      if (!held.isReached) break;
      await hotel.restart();
      advanceClock(MINUTE_MS);
    }
    expect(restarts).toBeGreaterThan(1);
    expect(await hotel.status()).toMatchObject({ state: "live", unreadable: [expect.any(String)] });

    await group.addBookings([{ booking_id: stay.bookingId, total: "2.00" }]);
    const bookings = await hotel.rows("bookings");
    expect(bookings).toHaveLength(210);
    expect(bookings.find(({ booking_id }) => booking_id === stay.bookingId)).toMatchObject({
      total_minor: 90000,
      status: "in_house",
      notes: expect.stringContaining("Card"),
    });
    expect(await hotel.rows("postings")).toMatchObject([{ amount_minor: 30000, booking_id: stay.bookingId }]);
    const stored = await everythingStored(group.id);
    for (const secret of [CARD, ...Object.values(vendor.credentials)]) expect(stored).not.toContain(secret);
  });

  test("changes come by polling and by webhook, an older one is dropped, and an erased guest stays erased", async () => {
    const hotel = await liveHotel(vendor);
    const { fake, stay, group } = hotel;
    const booking = async () => (await hotel.rows("bookings"))[0];
    advanceClock(30 * SECOND_MS);
    fake.change(stay, { total: 800 });
    await hotel.poll(30 * SECOND_MS);
    expect(await booking()).toMatchObject({ total_minor: 80000 });

    const { webhook_url } = await hotel.status();
    advanceClock(5 * SECOND_MS);
    fake.change(stay, { total: 700 });
    advanceClock(2 * SECOND_MS);
    expect(await hook(`${webhook_url}0`)).toBe(404);
    for (let n = 0; n < 3; n++) expect(await hook(webhook_url)).toBe(200);
    await hotel.synced();
    expect(await booking()).toMatchObject({ total_minor: 70000 });

    fake.change(stay, { total: 800, modifiedAt: new Date(Date.now() - 4 * SECOND_MS).toISOString() });
    await hotel.poll();
    expect(await booking()).toMatchObject({ total_minor: 70000 });

    await group.api("POST", "/erase", { email: stay.email });
    fake.change(stay, { total: 600, notes: "Okafor likes tea" });
    fake.addLine(stay, { amount: 12, text: "Tea for Okafor" });
    await hotel.poll();
    expect(await booking()).toMatchObject({ total_minor: 60000, guest_name: "[erased]" });
    expect(await hotel.rows("postings")).toHaveLength(2);
    expect(await everythingStored(group.id)).not.toMatch(/Okafor|ada@example/);
  });

  test("an idle hour costs at most two requests a minute, and records only the feeds' dates", {
    tags: ["slow"],
  }, async () => {
    const hotel = await liveHotel(vendor);
    await hotel.until(async () => expect(await hotel.rows("effects")).toEqual([]));
    const [requests, records] = [hotel.fake.requests.length, (await hotel.rows("audit_log")).length];
    for (let minute = 0; minute < 60; minute++) await hotel.poll();
    expect(hotel.fake.requests.length - requests).toBeLessThanOrEqual(120);
    expect((await hotel.rows("audit_log")).length - records).toBeLessThanOrEqual(4);
    expect(await feedOf(hotel, "bookings")).toBe(now());
  });
}

test("a folio is still read when its stay's change was stored and the reply was lost", async () => {
  const hotel = await liveHotel(operaFake);
  const { fake, stay } = hotel;
  advanceClock(SECOND_MS);
  fake.change(stay, { total: 950 });
  fake.addLine(stay, { amount: 50 });
  await hotel.until(async () => expect(await hotel.rows("effects")).toEqual([]));
  const { commit } = Sequencer.prototype;
  const spy = vi.spyOn(Sequencer.prototype, "commit").mockImplementation(async function (entry) {
    const result = await commit.call(this, entry);
    if (entry.record.tool !== "pms.sync") return result;
    spy.mockRestore();
    return { outcome: "failed" };
  });
  advanceClock(MINUTE_MS);
  await hotel.until(async () => expect((await hotel.progress()).lastError).not.toBeNull());
  expect(await hotel.rows("bookings")).toMatchObject([{ total_minor: 95000 }]);
  await hotel.poll(10 * SECOND_MS);
  expect(await hotel.rows("postings")).toHaveLength(2);
});

test("a load of several steps is dated from its beginning, since an earlier page may have changed", async () => {
  const hotel = await hotelOn(apaleoFake);
  for (let n = 0; n < 210; n++)
    hotel.fake.addStay({ checkIn: addDays(TODAY, 5), checkOut: addDays(TODAY, 7), status: "confirmed" });
  await hotel.connect();
  const begunAt = now();
  hotel.answer = async (request) =>
    (await hotel.progress())?.position ? new Response(null, { status: 500 }) : hotel.fake.fetch(request);
  await hotel.until(async () => expect((await hotel.progress()).failures).toBe(1));
  hotel.answer = hotel.fake.fetch;
  await hotel.poll(HOUR_MS);
  expect(await feedOf(hotel, "bookings")).toBe(begunAt);
});

test("in an outage tools answer from the copy and say its age", async () => {
  const hotel = await liveHotel(apaleoFake);
  const { fake, stay, group } = hotel;
  const loadedAt = now();
  fake.failNext(500, { times: 999 });
  advanceClock(HOUR_MS);
  await hotel.until(async () => expect((await hotel.progress()).failures).toBe(1));
  expect(await hotel.status()).toMatchObject({ state: "failing", last_sync: loadedAt });
  const desk = await group.as("front_desk");
  expect(await desk.call("lookup_booking", { booking_id: stay.bookingId })).toMatchObject({
    as_of: loadedAt,
  });

  fake.recover();
  fake.change(stay, { total: 500 });
  await hotel.poll();
  expect(await hotel.status()).toMatchObject({ state: "live", last_error: null });
  expect(await hotel.rows("bookings")).toMatchObject([{ total_minor: 50000 }]);
});

test("webhooks do not hurry a first load that has just failed", async () => {
  const hotel = await hotelOn(apaleoFake);
  const { webhook_url } = await hotel.connect();
  hotel.fake.failNext(500, { times: 999 });
  await hotel.until(async () => expect((await hotel.progress()).failures).toBe(1));
  for (let n = 0; n < 5; n++) {
    await hook(webhook_url);
    await ringIfDue(hotel.group);
    await hotel.status();
  }
  expect((await hotel.progress()).failures).toBe(1);
});

test("revoked credentials stop the polling and raise one alert, until it is connected again", async () => {
  const hotel = await liveHotel(mewsFake);
  const { fake, group } = hotel;
  await group.api("PUT", "/webhook", { url: "https://chat.example/hook", format: "slack" });
  const alerts = () => hotel.notices.filter((text) => text.includes("refused our credentials"));
  fake.isRevoked = true;
  advanceClock(MINUTE_MS);
  await hotel.until(() => expect(alerts()).toHaveLength(1));
  const asked = fake.requests.length;
  const { webhook_url } = await hotel.status();
  advanceClock(HOUR_MS);
  await hook(webhook_url);
  await ringIfDue(group);
  expect(await hotel.status()).toMatchObject({ state: "revoked" });
  expect([fake.requests.length, alerts().length]).toEqual([asked, 1]);

  const failures = async () => (await hotel.progress()).failures;
  const before = await failures();
  const syncing = group.api("POST", "/pms/sync", {});
  await hotel.until(async () =>
    expect([await failures(), await hotel.rows("effects")]).toEqual([before + 1, []]),
  );
  expect(await syncing).toMatchObject({
    ended: true,
    hotels: [{ last_error: { message: expect.stringContaining("401") } }],
  });
  expect(alerts()).toHaveLength(1);

  fake.isRevoked = false;
  await hotel.connect();
  await hotel.synced();
  expect(await hotel.status()).toMatchObject({ state: "live" });
});

test("a hotel that the PMS keeps in another currency is refused", async () => {
  const hotel = await hotelOn(mewsFake, { currency: "EUR" });
  await expect(hotel.connect()).rejects.toThrow(/409.*in EUR, and beach is in USD/);
  expect(await hotel.rows("pms_connections")).toEqual([]);
});

test("a file does not make a connected hotel's copy look fresher", async () => {
  const hotel = await liveHotel(apaleoFake);
  const loadedAt = now();
  hotel.fake.failNext(500, { times: 999 });
  advanceClock(HOUR_MS);
  await hotel.group.addBookings([{ booking_id: hotel.stay.bookingId }]);
  await hotel.group.api("POST", "/imports/bookings/finish", { properties: ["beach"] });
  expect(await feedOf(hotel, "bookings")).toBe(loadedAt);
});

test("one hotel of a PMS cannot be connected twice under another spelling", async () => {
  const { group, connection } = await liveHotel(apaleoFake);
  await group.api("POST", "/properties", {
    id: "twin",
    name: "Twin",
    time_zone: "America/New_York",
    currency: "USD",
  });
  const again = { ...connection, base_url: `${connection.base_url}/booking/v1` };
  await expect(group.api("PUT", "/pms/twin", again)).rejects.toThrow(/already connected, as beach/);
});
