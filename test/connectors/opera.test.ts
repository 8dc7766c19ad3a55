import { Hono } from "hono";
import { expect, onTestFinished, test, vi } from "vitest";
import { opera } from "../../src/connectors/pms/opera/index.ts";
import { addDays, MINUTE_MS } from "../../src/kernel/dates.ts";
import { connected, keepsTheContract } from "../support/pms/contract.ts";
import { operaFake } from "../support/pms/opera.ts";

keepsTheContract(opera, operaFake);

const CREDIT = { id: "REQ-1", attempt: "1", amountMinor: -500, text: "Credit REQ-1" };

/** A hotel whose `count` stays of two nights are spread over `days`, and whose `poll` comes a minute after the last. */
async function hotelOf(count, { days = 360, vendor = operaFake } = {}) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.parse("2026-06-10T14:00:00Z") });
  onTestFinished(() => vi.useRealTimers());
  const all = await connected(opera, vendor);
  const stays = Array.from({ length: count }, (_, n) =>
    all.fake.addStay({ checkIn: addDays(all.today, n % days), checkOut: addDays(all.today, (n % days) + 2) }),
  );
  const wait = (ms) => vi.setSystemTime(Date.now() + ms);
  let position = null;
  async function poll(afterMs = MINUTE_MS) {
    wait(afterMs);
    const read = await all.pass(position);
    position = read.position;
    return read;
  }
  return { ...all, stays, poll, wait };
}

/** The fake behind a gateway that changes a request's address, or answers it itself. */
function behind(change) {
  return {
    ...operaFake,
    routes(fake) {
      const app = operaFake.routes(fake);
      return new Hono().all("*", (c) => {
        const url = new URL(c.req.url);
        return change(url, fake) ?? app.fetch(new Request(url, c.req.raw));
      });
    },
  };
}

test("10,000 stays load in few requests, past the largest offset", { tags: ["slow"] }, async () => {
  const { fake, poll } = await hotelOf(10_000);
  const { stays, position } = await poll();
  expect(stays.size).toBe(10_000);
  expect(fake.requests.length).toBeLessThan(120);
  expect(position.length).toBeLessThan(1000);
});

test("a large hotel's near stays are read in every poll and the rest in turn, within the budget", {
  tags: ["slow"],
}, async () => {
  const { fake, stays, poll, wait, window } = await hotelOf(1500);
  await poll();
  wait(1000);
  const far = fake.change(stays[350], { status: "cancelled" });
  window.to = addDays(window.to, 1);
  const entering = fake.addStay({ checkIn: window.to, checkOut: addDays(window.to, 1) });
  const [before, seen] = [fake.requests.length, new Map()];
  for (let minute = 0; minute < 15; minute++) {
    const read = await poll();
    expect(read.stays.has(stays[0].bookingId)).toBe(true);
    for (const [id, stay] of read.stays) seen.set(id, stay.status);
  }
  expect([seen.size, seen.get(far.bookingId), seen.has(entering.bookingId)]).toEqual([
    1501,
    "cancelled",
    true,
  ]);
  expect(fake.requests.length - before).toBeLessThanOrEqual(30);
});

test("two pages of near stays are read in any two polls", async () => {
  const { stays, today, poll } = await hotelOf(500, { days: 4 });
  const near = stays.filter(({ checkIn }) => checkIn <= addDays(today, 2));
  await poll();
  for (let n = 0, last = await poll(); n < 6; n++) {
    const read = await poll();
    expect(
      near.filter(({ bookingId }) => last.stays.has(bookingId) || read.stays.has(bookingId)),
    ).toHaveLength(375);
    last = read;
  }
});

test.each([
  [150, MINUTE_MS, 1],
  [700, 3000, 4],
])("%i stays are read whole %i ms after the last poll", async (count, afterMs, requests) => {
  const { fake, poll } = await hotelOf(count);
  await poll();
  const before = fake.requests.length;
  expect((await poll(afterMs)).stays.size).toBe(count);
  expect(fake.requests.length - before).toBe(requests);
});

test("a stay that leaves the list between two pages hides no other", async () => {
  const vendor = behind((url, fake) => {
    if (Number(url.searchParams.get("offset")) > 0) fake.stays.delete("1001");
  });
  expect((await (await hotelOf(300, { vendor })).poll()).stays.size).toBe(300);
});

test("a gateway that fails on notes, does not sort and ignores the first arrival is still read", async () => {
  const vendor = behind((url) => {
    for (const name of ["orderBy", "arrivalStartDate"]) url.searchParams.delete(name);
    if (/reservations\/\d+$/.test(url.pathname)) return new Response(null, { status: 500 });
  });
  expect((await (await hotelOf(1100, { vendor })).poll()).stays.size).toBe(1100);
});

test("more arrivals on one day than OPERA will list are reported", { tags: ["slow"] }, async () => {
  expect((await (await hotelOf(1200, { days: 1 })).poll()).unreadable).toEqual(["?"]);
});

test("a changed stay comes with its time and its notes, but not the confidential ones", async () => {
  const { fake, stays, poll, wait } = await hotelOf(1);
  await poll();
  wait(1000);
  const { bookingId, modifiedAt } = fake.change(stays[0], { notes: "Cot", confidentialNotes: "Owes money" });
  expect((await poll()).stays.get(bookingId)).toMatchObject({ modifiedAt, notes: "Cot" });
});

test("a folio is read through every window and page, also once it is closed, or not at all", async () => {
  const { fake, pms, stays, poll } = await hotelOf(1);
  const [{ sourceId }] = (await poll()).stays.values();
  const folio = async () => (await pms.readFolios([sourceId])).get(sourceId);
  expect(await folio()).toEqual([]);
  for (let n = 0; n < 130; n++) fake.addLine(stays[0], { amount: 5, window: n < 120 ? 1 : 2 });
  fake.addLine(stays[0], { amount: 20, type: "payment" });
  stays[0].isFolioClosed = true;
  const lines = await folio();
  expect(lines).toHaveLength(131);
  expect(lines.find(({ type }) => type === "payment").amountMinor).toBe(2000);
  fake.addLine(stays[0], { amount: 0.001 });
  await expect(folio()).rejects.toThrow(/could not be read/);
  fake.stays.clear();
  expect([await folio(), await pms.readStay(sourceId)]).toEqual([[], null]);
});

test("a posting takes the code for its sign, and is refused for a bad setting", async () => {
  const { config, pms, stays, poll } = await hotelOf(1);
  const [{ sourceId }] = (await poll()).stays.values();
  await pms.post(sourceId, CREDIT);
  await pms.post(sourceId, { ...CREDIT, amountMinor: 500 });
  for (const [wrong, reason] of [
    [{ credit_code: "" }, /credit_code/],
    [{ credit_code: "7" }, /transaction code/],
    [{ cashier_id: "Ben" }, /cashier_id/],
  ]) {
    const misled = opera.open({ ...config, settings: { ...config.settings, ...wrong } });
    await expect(misled.post(sourceId, CREDIT)).rejects.toMatchObject({
      kind: "refused",
      message: expect.stringMatching(reason),
    });
  }
  expect(stays[0].lines.map(({ code }) => code)).toEqual(["1090", "5000"]);
});

test.each(["/", "/rsv/v1"])("the gateway's address may end in %s", async (end) => {
  const { config, fake } = await connected(opera, operaFake);
  expect(await opera.open({ ...config, baseUrl: config.baseUrl + end }).hotel()).toEqual(fake.hotel);
});

test("a time of change is also read in the form that the specs give", async () => {
  const row = {
    reservationIdList: ["Reservation", "Confirmation"].map((type) => ({ id: "7", type })),
    reservationStatus: "DueOut",
    lastModifyDateTime: "2026-06-10T09:30:00+02:00",
    roomStay: { arrivalDate: "2026-06-09", departureDate: "2026-06-10" },
    reservationGuest: { surname: "Okafor" },
  };
  const vendor = behind((url) => {
    if (url.pathname.endsWith("/reservations"))
      return Response.json({ reservations: { reservationInfo: [row] } });
  });
  const { stays } = await (await hotelOf(0, { vendor })).poll();
  expect(stays.get("7")).toMatchObject({ modifiedAt: "2026-06-10T07:30:00.000Z", status: "in_house" });
});

test.each([
  [
    "totals without lines",
    (url) =>
      url.pathname.endsWith("/folios") &&
      Response.json({
        reservationFolioInformation: { folioWindows: [{ totalResults: 3, emptyFolio: false }] },
      }),
  ],
  [
    "404 to everything",
    (url) => !url.pathname.includes("oauth") && new Response("<p>Not found", { status: 404 }),
  ],
])("a gateway that answers %s does not give an empty folio", async (_, answer) => {
  const { pms } = await hotelOf(1, { vendor: behind((url) => answer(url) || undefined) });
  await expect(pms.readFolios(["1"])).rejects.toThrow();
});

test("a poll of a part of the hotel says how old the rest is", { tags: ["slow"] }, async () => {
  const { pms, poll, wait, window } = await hotelOf(1500);
  const loadedAt = new Date(Date.now() + MINUTE_MS).toISOString();
  const { position } = await poll();
  wait(MINUTE_MS);
  expect(await pms.readStays(position, window)).toMatchObject({ hasMore: false, asOf: loadedAt });
});
