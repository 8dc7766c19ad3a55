// What every connector must do, against its own fake on loopback.
import { expect, onTestFinished, test, vi } from "vitest";
import { PMS_TIMEOUT_MS, PmsFailure } from "../../../src/connectors/pms/http.ts";
import { addDays, localTime } from "../../../src/kernel/dates.ts";
import { newFakePms } from "./fake.ts";
import { onLoopback } from "./loopback.ts";

/** A vendor whose tokens come from another host names that host's path as `tokenPath`. */
export async function connected(system, vendor, hotel = {}) {
  const fake = newFakePms(vendor, hotel);
  const { url, close } = await onLoopback(fake);
  onTestFinished(close);
  const { hotelCode, credentials, settings, tokenPath } = vendor;
  const config = {
    hotelCode,
    credentials,
    settings,
    baseUrl: url,
    tokenUrl: tokenPath ? url + tokenPath : null,
    ...fake.hotel,
  };
  const today = localTime(new Date().toISOString(), config.timeZone).date;
  const window = { from: addDays(today, -30), today, to: addDays(today, 365) };
  /** Opens the connector afresh for each step, as a restarted server would. */
  async function pass(position = null) {
    const [stays, unreadable] = [new Map(), []];
    for (let hasMore = true; hasMore; ) {
      const page = await system.open(config).readStays(position, window);
      for (const stay of page.stays) stays.set(stay.bookingId, stay);
      unreadable.push(...page.unreadable);
      ({ position, hasMore } = page);
    }
    return { stays, unreadable, position };
  }
  return { fake, config, today, window, pass, pms: system.open(config) };
}

export function keepsTheContract(system, vendor) {
  const CREDIT = {
    id: "REQ-7G2M9X4KQ1TB",
    attempt: "1",
    amountMinor: -7550,
    text: "Credit REQ-7G2M9X4KQ1TB",
  };
  const names = ({ description, reference }) => `${description} ${reference}`.includes(CREDIT.id);

  async function withStay(fields, hotel) {
    const all = await connected(system, vendor, hotel);
    const stay = all.fake.addStay(fields);
    all.fake.addLine(stay, { amount: 300 });
    const { sourceId } = (await all.pass()).stays.get(stay.bookingId);
    return {
      ...all,
      stay,
      sourceId,
      folio: async () => (await all.pms.readFolios([sourceId])).get(sourceId),
    };
  }

  test("it gives the hotel, and tells wrong credentials from an outage", async () => {
    const { fake, pms } = await connected(system, vendor);
    expect(await pms.hotel()).toEqual(fake.hotel);
    fake.isRevoked = true;
    const failure = await pms.hotel().catch((error) => error);
    expect(failure.kind).toBe("unauthorized");
    for (const secret of Object.values(vendor.credentials)) expect(failure.message).not.toContain(secret);
  });

  test.each([
    ["USD", 900.5, 90050],
    ["JPY", 90000, 90000],
    ["KWD", 90.125, 90125],
  ])("a stay in %s is read whole", async (currency, total, totalMinor) => {
    const { pms, stay, sourceId } = await withStay(
      { total, notes: "Nut allergy" },
      { currency, timeZone: "Pacific/Auckland" },
    );
    const { bookingId, checkIn, checkOut, email: guestEmail, phone, room, roomType, status, notes } = stay;
    expect(await pms.readStay(sourceId)).toMatchObject({
      bookingId,
      checkIn,
      checkOut,
      guestEmail,
      phone,
      room,
      roomType,
      status,
      notes,
      totalMinor,
      guestName: "Ada Okafor",
    });
  });

  test("a first load goes through every page, past a malformed row", async () => {
    const { fake, pass, today } = await connected(system, vendor);
    for (let n = 0; n < 1100; n++)
      fake.addStay({
        checkIn: addDays(today, n % 300),
        checkOut: addDays(today, (n % 300) + 2),
        status: "confirmed",
        isMalformed: n === 7,
      });
    const { stays, unreadable } = await pass();
    expect([stays.size, new Set(unreadable).size]).toEqual([1099, 1]);
    expect([...fake.stays.values()].map(({ bookingId }) => bookingId)).toContain(unreadable[0]);
  });

  test("an empty hotel is no error, and what changes afterwards is seen, for two requests a poll at most", async () => {
    const { fake, pass } = await connected(system, vendor);
    const first = await pass();
    expect(first.stays.size).toBe(0);
    const before = fake.requests.length;
    const idle = await pass(first.position);
    expect(fake.requests.length - before).toBeLessThanOrEqual(2);

    const stay = fake.addStay();
    const added = await pass(idle.position);
    fake.change(stay, { status: "cancelled" });
    expect(added.stays.get(stay.bookingId).status).toBe("in_house");
    expect((await pass(added.position)).stays.get(stay.bookingId).status).toBe("cancelled");
  });

  test.each([-7550, 6150])(
    "a posting of %i is read back once, with its sign and its id",
    async (amountMinor) => {
      const { fake, pms, stay, sourceId, folio } = await withStay();
      fake.addLine(stay, { amount: -100, type: "payment" });
      await pms.post(sourceId, { ...CREDIT, amountMinor });
      const lines = await folio();
      expect(lines.filter(names)).toMatchObject([
        { amountMinor, type: amountMinor < 0 ? "credit" : "charge" },
      ]);
      expect(
        lines
          .filter((line) => !names(line))
          .map((line) => `${line.type} ${line.amountMinor}`)
          .sort(),
      ).toEqual(["charge 30000", "payment -10000"]);
      expect(new Set(lines.map(({ id }) => id)).size).toBe(3);
    },
  );

  test.runIf("client_secret" in vendor.credentials)(
    "a token that lacked a right is not used again",
    async () => {
      const { fake, pms } = await connected(system, vendor);
      await pms.hotel();
      fake.failNext(403);
      await expect(pms.hotel()).resolves.toMatchObject({ currency: "USD" });
    },
  );

  test("an expired token is replaced, and nothing is posted twice for it", async () => {
    const { fake, pms, sourceId, folio } = await withStay();
    fake.expireTokens();
    await pms.post(sourceId, CREDIT);
    expect((await folio()).filter(names)).toHaveLength(1);
  });

  test.each([
    [429, { kind: "busy", waitMs: 2000 }, 0],
    [500, { kind: "unknown" }, 0],
    ["hang", { kind: "unknown" }, 0],
    ["lost", { kind: "unknown" }, 1],
  ])("a posting that meets %s says whether it may have landed", async (fault, failure, landed) => {
    const { fake, pms, sourceId, folio } = await withStay();
    fake.failNext(fault, { onPosting: true });
    const later = setTimeout;
    const shortened = vi
      .spyOn(globalThis, "setTimeout")
      .mockImplementation((run, ms, ...more) =>
        later(run, fault === "hang" && ms === PMS_TIMEOUT_MS ? 500 : ms, ...more),
      );
    await expect(pms.post(sourceId, CREDIT)).rejects.toMatchObject(failure);
    shortened.mockRestore();
    expect((await folio()).filter(names)).toHaveLength(landed);
  });

  test("a closed folio is a refusal, with a reason", async () => {
    const { pms, sourceId } = await withStay({ isFolioClosed: true });
    await expect(pms.post(sourceId, CREDIT)).rejects.toMatchObject({
      kind: "refused",
      message: expect.stringMatching(/closed|open/i),
    });
  });

  test("an answer that is not the PMS's never reads as an empty folio or an empty hotel", async () => {
    const { fake, pass, folio } = await withStay();
    fake.failNext("garbage", { times: 9 });
    await expect(folio()).rejects.toBeInstanceOf(PmsFailure);
    await expect(pass()).rejects.toBeInstanceOf(PmsFailure);
  });
}
