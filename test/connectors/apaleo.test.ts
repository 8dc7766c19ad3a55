import { expect, test } from "vitest";
import { apaleo } from "../../src/connectors/pms/apaleo/index.ts";
import { addDays, DAY_MS, later } from "../../src/kernel/dates.ts";
import { apaleoFake } from "../support/pms/apaleo.ts";
import { connected, keepsTheContract } from "../support/pms/contract.ts";

keepsTheContract(apaleo, apaleoFake);

const CREDIT = { id: "REQ-1", attempt: "1", amountMinor: -5000, text: "Credit REQ-1" };
const daysAgo = (days) => later(new Date().toISOString(), -days * DAY_MS);

async function withStay(fields) {
  const all = await connected(apaleo, apaleoFake);
  const stay = all.fake.addStay(fields);
  all.fake.addLine(stay, { amount: 300 });
  const id = stay.bookingId;
  return { ...all, stay, id, folio: async () => (await all.pms.readFolios([id])).get(id) };
}

function answerWith(fake, status, pattern) {
  const { fetch } = fake;
  fake.fetch = (request) => (pattern.test(request.url) ? new Response(null, { status }) : fetch(request));
}

test("10,000 stays load in few requests, and the next poll takes one", { tags: ["slow"] }, async () => {
  const { fake, pass } = await connected(apaleo, apaleoFake);
  for (let n = 0; n < 10_000; n++) fake.addStay({ modifiedAt: daysAgo(400) });
  const { stays, position } = await pass();
  expect([stays.size, fake.requests.length]).toEqual([10_000, 53]);
  await pass(position);
  expect(fake.requests).toHaveLength(54);
});

test.each(["a first load", "a poll"])("stays that change during %s hide no other", async (kind) => {
  const { fake, pms, pass, window } = await connected(apaleo, apaleoFake);
  let position = kind === "a poll" ? (await pass()).position : null;
  const modifiedAt = later(new Date().toISOString(), -60_000);
  const all = Array.from({ length: 650 }, () => fake.addStay({ modifiedAt }));
  const rooms = new Map();
  for (let step = 0; step < 12; step++) {
    const page = await pms.readStays(position, window);
    for (const stay of page.stays) rooms.set(stay.bookingId, stay.room);
    position = page.position;
    if (step < 4) fake.change(all[step], { room: "999" });
    // After this, no overlap can make up for a stay that was skipped.
    if (step === 4) for (const stay of all.slice(4)) stay.modifiedAt = daysAgo(1);
  }
  expect(rooms).toEqual(new Map(all.map((stay) => [stay.bookingId, stay.room])));
});

test.each([true, false])("a stay arrives when the window reaches it (stay filter: %s)", async (hasFilter) => {
  const { fake, pass, window } = await connected(apaleo, apaleoFake);
  if (!hasFilter) answerWith(fake, 422, /dateFilter=Stay/);
  const add = (checkIn, fields) =>
    fake.addStay({ checkIn, checkOut: addDays(checkIn, 1), modifiedAt: daysAgo(90), ...fields }).bookingId;
  const [first, last, beyond] = [addDays(window.from, -1), window.to, addDays(window.to, 1)].map((d) =>
    add(d),
  );
  add(addDays(window.from, -2));
  add(window.today, { propertyId: "OTH" });
  const { stays, position } = await pass();
  expect([...stays.keys()]).toEqual([first, last]);
  window.to = addDays(window.to, 1);
  expect((await pass(position)).stays.has(beyond)).toBe(true);
});

test("one stay is read without its card, and is null only if the list lacks it too", async () => {
  const { fake, pms, id } = await withStay({ notes: "Quiet room", guestComment: "Late", children: 1 });
  const stay = await pms.readStay(id);
  expect(stay).toMatchObject({ balanceMinor: 30000, notes: "Quiet room\nLate", children: 1 });
  expect(JSON.stringify(stay)).not.toContain("visa");
  expect(await pms.readStay("GONE-1")).toBeNull();
  expect(await pms.readStay(fake.addStay({ propertyId: "OTH" }).bookingId)).toBeNull();
  await expect(pms.readStay(fake.addStay({ isMalformed: true }).bookingId)).rejects.toThrow(/not be read/);
  answerWith(fake, 404, /reservations\//);
  expect(await pms.readStay(id)).toEqual(stay);
});

test("the address may have a prefix, and an unknown property is named", async () => {
  const { fake, config } = await connected(apaleo, apaleoFake);
  const open = (changes) => apaleo.open({ ...config, ...changes }).hotel();
  expect(await open({ baseUrl: `${config.baseUrl}/booking/v1/` })).toEqual(fake.hotel);
  await expect(open({ hotelCode: "NOPE" })).rejects.toThrow(/no property NOPE/);
});

test("a moved line counts once, a night to come does not, and a bad line fails the folio", async () => {
  const { fake, stay, id, folio } = await withStay({ folios: [{}, {}] });
  fake.addLine(stay, { amount: -10, movedTo: `${id}-2` });
  fake.addLine(stay, { amount: -10, movedFrom: `${id}-1`, folio: 2 });
  fake.addLine(stay, { amount: -20, movedTo: "BCH-EXT-1" });
  fake.addLine(stay, { amount: 250, isPosted: false });
  const lines = await folio();
  expect(lines.map(({ amountMinor }) => amountMinor)).toEqual([30000, -2000, -1000]);
  expect(new Set(lines.map((line) => line.id)).size).toBe(3);
  fake.addLine(stay, { amount: 1.005 });
  await expect(folio()).rejects.toMatchObject({ kind: "unknown" });
});

test("changed folios are found across pages, and several stays are read at once", async () => {
  const { fake, pms } = await connected(apaleo, apaleoFake);
  const all = Array.from({ length: 250 }, () => fake.addStay({ modifiedAt: daysAgo(2) }));
  expect(await pms.changedFolios(daysAgo(1))).toEqual([]);
  for (const stay of all.slice(1)) fake.addLine(stay, { amount: 5 });
  const ids = all.map(({ bookingId }) => bookingId);
  expect(await pms.changedFolios(daysAgo(1))).toEqual(ids.slice(1));
  const folios = await pms.readFolios(ids.slice(0, 3));
  expect([...folios.values()].map((lines) => lines.length)).toEqual([0, 1, 1]);
  answerWith(fake, 404, /updatedFrom/);
  expect(await pms.changedFolios(daysAgo(1))).toBeNull();
});

test("the same attempt lands once, and a new attempt gets past a remembered refusal", async () => {
  const { fake, pms, stay, id } = await withStay();
  const large = { ...CREDIT, amountMinor: -40000 };
  await expect(pms.post(id, large)).rejects.toMatchObject({ kind: "refused" });
  fake.addLine(stay, { amount: 900 });
  await expect(pms.post(id, large)).rejects.toThrow(/must not exceed/);
  await pms.post(id, { ...large, attempt: "2" });
  await pms.post(id, { ...large, attempt: "2" });
  expect(stay.lines.map(({ amount }) => amount)).toEqual([300, 900, -400]);
});

test("with the main folio closed, a posting goes to the guest's other one and not to a company's", async () => {
  const { pms, stay, id } = await withStay({ folios: [{ isClosed: true }, { company: { id: "ACME" } }, {}] });
  await pms.post(id, { ...CREDIT, amountMinor: 5000 });
  expect(stay.lines.at(-1)).toMatchObject({ folio: 3, amount: 50, reference: CREDIT.id });
});

test("a failed read before a posting is busy, and a missing right to post is a refusal", async () => {
  const { fake, pms, id } = await withStay();
  await pms.hotel();
  fake.failNext(500);
  await expect(pms.post(id, CREDIT)).rejects.toMatchObject({ kind: "busy" });
  fake.failNext(403, { onPosting: true, times: 2 });
  await expect(pms.post(id, CREDIT)).rejects.toMatchObject({ kind: "refused" });
});
