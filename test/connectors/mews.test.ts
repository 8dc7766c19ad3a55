import { expect, onTestFinished, test, vi } from "vitest";
import { mews } from "../../src/connectors/pms/mews/index.ts";
import { addDays } from "../../src/kernel/dates.ts";
import { connected, keepsTheContract } from "../support/pms/contract.ts";
import { mewsFake } from "../support/pms/mews.ts";

keepsTheContract(mews, mewsFake);

const CREDIT = { id: "REQ-1", attempt: "1", amountMinor: -5500, text: "Credit REQ-1" };

/** A hotel whose clock stands still until `wait` moves it. */
async function hotel() {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const all = await connected(mews, mewsFake);
  return {
    ...all,
    wait: (seconds) => vi.setSystemTime(Date.now() + seconds * 1000),
    idOf: async (stay) => (await all.pass()).stays.get(stay.bookingId).sourceId,
    amounts: async (id) => (await all.pms.readFolios([id])).get(id).map((line) => line.amountMinor),
  };
}

test.each([3, 1200])(
  "the overlap looks up none of %i unchanged stays again",
  { tags: ["slow"] },
  async (count) => {
    const { fake, pass, wait } = await hotel();
    const [stay] = Array.from({ length: count }, () => fake.addStay());
    wait(5);
    const loaded = await pass();
    expect(loaded.position.length).toBeLessThan(5000);
    wait(60);
    fake.requests.length = 0;
    const idle = await pass(loaded.position);
    expect(fake.requests).toEqual(["POST /api/connector/v1/reservations/getAll/2023-06-06"]);

    fake.change(stay, { room: "301" });
    wait(30);
    const changed = await pass(idle.position);
    expect([...changed.stays.values()]).toMatchObject([{ room: "301" }]);
    wait(60);
    fake.requests.length = 0;
    await pass(changed.position);
    expect(fake.requests).toHaveLength(1);
  },
);

test("a second change in one second, a change shown late and one before a long outage all arrive", async () => {
  const { fake, pass, wait } = await hotel();
  const stay = fake.addStay();
  const first = await pass();
  fake.change(stay, { lastName: "Bello" });
  const late = fake.addStay({ modifiedAt: new Date(Date.now() - 60_000).toISOString() });
  wait(200 * 86_400);
  const { stays } = await pass(first.position);
  expect(stays.get(stay.bookingId).guestName).toBe("Ada Bello");
  expect(stays.has(late.bookingId)).toBe(true);
});

test("10,000 stays load within the rate limit, and a change while paging is not missed", {
  tags: ["slow"],
}, async () => {
  const { fake, pms, pass, window, wait } = await hotel();
  const all = Array.from({ length: 10_000 }, () => fake.addStay());
  wait(5);
  const step = await pms.readStays(null, window);
  fake.change(all.at(-1), { status: "no_show" });
  wait(5);
  const rest = await pass(step.position);
  expect(step.stays.length + rest.stays.size).toBe(10_000);
  expect(fake.requests.length).toBeLessThan(100);
  wait(600);
  expect([...(await pass(rest.position)).stays.values()]).toMatchObject([{ status: "no_show" }]);
});

test("a stay arrives when the window reaches it", async () => {
  const { fake, pass, window, wait } = await hotel();
  const stay = fake.addStay({ checkIn: addDays(window.to, 1), checkOut: addDays(window.to, 3) });
  wait(600);
  const first = await pass();
  expect(first.stays.size).toBe(0);
  window.to = addDays(window.to, 1);
  expect([...(await pass(first.position)).stays.keys()]).toEqual([stay.bookingId]);
});

test("the window is loaded where the search by dates is refused", async () => {
  const { fake, pass, wait } = await hotel();
  const stay = fake.addStay();
  wait(600);
  fake.failNext(400);
  expect([...(await pass()).stays.keys()]).toEqual([stay.bookingId]);
});

test("a portfolio's token reads guests and companies, at an address with the prefix", async () => {
  const { fake, config, pass } = await hotel();
  fake.isPortfolio = true;
  config.baseUrl += "/api/connector/v1/";
  fake.addStay({ isVip: true });
  fake.addStay({ company: "Acme", status: "pending" });
  expect([...(await pass()).stays.values()]).toMatchObject([
    { guestName: "Acme", status: "pending", totalMinor: 90000 },
    { guestName: "Ada Okafor", isVip: true, adults: 2, children: 0 },
  ]);
});

test("a posting is on its own stay's folio alone, even when moved to another account and old", async () => {
  const { fake, pms, idOf, amounts, today, wait } = await hotel();
  const current = fake.addStay();
  const next = fake.addStay({
    guestNumber: current.number,
    checkIn: addDays(today, 200),
    checkOut: addDays(today, 202),
  });
  const [currentId, nextId] = [await idOf(current), await idOf(next)];
  fake.addLine(current, { amount: 12, isUnlinked: true });
  fake.addLine(current, { amount: 99, isCanceled: true });
  await pms.post(nextId, CREDIT);
  expect([await amounts(currentId), await amounts(nextId)]).toEqual([[1200], [-5500]]);
  next.lines[0].movedTo = "another-account";
  wait(100 * 86_400);
  expect(await amounts(nextId)).toEqual([-5500]);
});

test("without the extra operations, stays load and a posting is still found", async () => {
  const { fake, pms, idOf, amounts } = await hotel();
  fake.absent = ["ageCategories/getAll", "payments/getAll", "productServiceOrders/getAll"];
  const id = await idOf(fake.addStay());
  await pms.post(id, CREDIT);
  expect(await amounts(id)).toEqual([-5500]);
  expect(await pms.changedFolios(new Date().toISOString())).toEqual([id]);
});

test("a line that cannot be read fails the folio", async () => {
  const { fake, idOf, amounts } = await hotel();
  const stay = fake.addStay();
  fake.addLine(stay, { amount: 10, isMalformed: true });
  await expect(amounts(await idOf(stay))).rejects.toThrow(/no amount in USD/);
});

test("changed folios are named by their stays, in one request if there are none", async () => {
  const { fake, pms, idOf, wait } = await hotel();
  const [linked, unlinked] = [fake.addStay(), fake.addStay(), fake.addStay()];
  const ids = [await idOf(linked), await idOf(unlinked)];
  wait(600);
  const since = new Date().toISOString();
  fake.requests.length = 0;
  expect([await pms.changedFolios(since), fake.requests.length]).toEqual([[], 1]);
  fake.addStay();
  fake.addLine(linked, { amount: 10 });
  fake.addLine(unlinked, { amount: 10, isUnlinked: true });
  expect(await pms.changedFolios(since)).toEqual(ids);
});

test("a net hotel gets the amount that comes to ours with tax, or nothing", async () => {
  const { fake, pms, idOf, amounts } = await hotel();
  fake.pricing = "Net";
  const stay = fake.addStay();
  const id = await idOf(stay);
  await pms.post(id, CREDIT);
  // 50.04 comes to 55.04, and 50.05 to 55.06.
  await expect(pms.post(id, { ...CREDIT, amountMinor: -5505 })).rejects.toMatchObject({ kind: "refused" });
  fake.absent = ["taxations/getAll"];
  await expect(pms.post(id, CREDIT)).rejects.toThrow(/no percentage/);
  expect([stay.lines[0].net, await amounts(id)]).toEqual([-50, [-5500]]);
});

test("a failed read before a posting is busy, and the hotel's rule is a refusal", async () => {
  const { fake, pms, idOf } = await hotel();
  const id = await idOf(fake.addStay());
  fake.failNext(500);
  await expect(pms.post(id, CREDIT)).rejects.toMatchObject({ kind: "busy" });
  fake.refusesRebates = true;
  await expect(pms.post(id, CREDIT)).rejects.toMatchObject({
    kind: "refused",
    message: expect.stringContaining("Rebates"),
  });
});

test("a note is added once, beside what staff wrote", async () => {
  const { fake, pms, idOf } = await hotel();
  const id = await idOf(fake.addStay({ notes: "Nut allergy" }));
  for (let n = 0; n < 2; n++) await pms.addNote(id, { id: "REQ-2", text: "Towels brought" });
  expect((await pms.readStay(id)).notes).toBe("Nut allergy\nTowels brought (REQ-2)");
});

test("an order that is linked to no stay goes to the same one of a guest's rooms, whichever is read", async () => {
  const { fake, idOf, amounts } = await hotel();
  const first = fake.addStay();
  const second = fake.addStay({ guestNumber: first.number });
  fake.addLine(first, { amount: 40, isUnlinked: true });
  expect([...(await amounts(await idOf(first))), ...(await amounts(await idOf(second)))]).toEqual([4000]);
});
