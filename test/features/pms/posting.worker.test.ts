// @module-tag slow
import { describe, expect, test } from "vitest";
import { addDays, DAY_MS, SECOND_MS } from "../../../src/kernel/dates.ts";
import { apaleoFake } from "../../support/pms/apaleo.ts";
import { mewsFake } from "../../support/pms/mews.ts";
import { operaFake } from "../../support/pms/opera.ts";
import { advanceClock } from "../../support/worker/clock.ts";
import { atConsole, formOn } from "../../support/worker/console.ts";
import { liveHotel, TODAY } from "../../support/worker/pms.ts";

const FAULTS = [429, 500, "hang", "expired token", "lost"];

async function staffed(vendor) {
  const hotel = await liveHotel(vendor);
  const { group, fake, stay } = hotel;
  const [manager, finance] = [await group.as("manager"), await group.as("finance")];
  const browser = await atConsole(group, "manager");
  const request = async (id) => (await hotel.rows("requests")).find(({ request_id }) => request_id === id);
  let count = 0;

  return Object.assign(hotel, {
    manager,
    finance,
    request,
    async credit(amount = 20) {
      const ask = { booking_id: stay.bookingId, amount, reason: `Complaint ${++count}` };
      return (await manager.call("issue_credit_request", ask)).request_id;
    },
    /** A check that was signed to the room on a day that has closed, and that a manager has approved for its folio. */
    async charge(amount = 15) {
      const check = { property: "beach", check_number: String(50600 + ++count) };
      const closed_at = `${addDays(TODAY, -1)} 20:00`;
      await group.load("pos_checks", [
        { ...check, closed_at, outlet: "Bar", tender: "room", room: "214", amount },
      ]);
      const ask = { ...check, date: addDays(TODAY, -1), reason: "It never reached the PMS." };
      const { request_id } = await finance.call("propose_folio_charge", ask);
      const form = formOn(await browser.get(`requests/${request_id}`), "approve");
      await browser.post(form.action, form.fields);
      return request_id;
    },
    async click(id, name) {
      const person = Date.now() - Date.parse(TODAY) > DAY_MS ? await atConsole(group, "manager") : browser;
      const form = formOn(await person.get(`requests/${id}`), name);
      return person.post(form.action, { ...form.fields, note: "A mistake", reason: "A mistake" });
    },
    undoOf: async (id) => (await hotel.rows("requests")).find(({ follows }) => follows === id)?.request_id,
    byHand: (request_id) => [
      "update_request",
      { request_id, action: "mark_posted", reference: `By hand ${++count}` },
    ],
    /** The amounts of the lines, on any folio, that name this request first. */
    landed: (id) =>
      [...fake.stays.values()]
        .flatMap(({ lines }) => lines)
        .filter(({ text, reference }) => /REQ-\w+/.exec(`${reference} ${text}`)?.[0] === id)
        .map(({ amount }) => amount),
    becomes: (id, fields) => hotel.eventually(async () => expect(await request(id)).toMatchObject(fields)),
    /** With the clock stopped. */
    failsWith: (words) =>
      hotel.until(async () =>
        expect((await hotel.tries()).map((tries) => tries.lastFailure).join()).toMatch(words),
      ),
    async postsOnce(id, amount) {
      await hotel.becomes(id, { status: "posted", reference: expect.any(String) });
      expect(hotel.landed(id)).toEqual([amount]);
    },
  });
}

/** Makes the next posting meet the fault. */
function meet(hotel, fault) {
  const { fake } = hotel;
  if (fault !== "expired token" && fault !== "hang") return fake.failNext(fault, { onPosting: true });
  hotel.answer = async (request) => {
    if (!fake.isPosting(request)) return fake.fetch(request);
    hotel.answer = fake.fetch;
    if (fault === "expired token") fake.expireTokens();
    else fake.failNext("hang");
    return fake.fetch(fault === "hang" ? new Request(request, { signal: AbortSignal.timeout(20) }) : request);
  };
}

describe.each([
  ["Apaleo", apaleoFake],
  ["Mews", mewsFake],
  ["OPERA Cloud", operaFake],
])("%s", (_, vendor) => {
  test("a credit, its reversal and a folio charge each land once, whatever the PMS does", async () => {
    const hotel = await staffed(vendor);
    for (const fault of FAULTS) {
      meet(hotel, fault);
      const credit = await hotel.credit();
      await hotel.postsOnce(credit, -20);
      meet(hotel, fault);
      await hotel.click(credit, "reverse");
      await hotel.postsOnce(await hotel.undoOf(credit), 20);
    }
    // To a connector a charge is what a reversal is, so it meets one fault only.
    meet(hotel, "lost");
    await hotel.postsOnce(await hotel.charge(), 15);
    expect(hotel.stay.lines).toHaveLength(2 + 2 * FAULTS.length);
  });

  test("a credit lands once, with a restart at each step", async () => {
    const hotel = await staffed(vendor);
    async function restartAt(held) {
      const id = await hotel.credit();
      await hotel.until(async () =>
        expect(held.isReached || (await hotel.request(id)).reference).toBeTruthy(),
      );
      if (held.isReached) await hotel.restart();
      await hotel.postsOnce(id, -20);
      // So that no poll is due during the next posting.
      if (held.isReached) await hotel.poll();
      return held.isReached;
    }
    expect(await restartAt(hotel.hold(vendor.isPosting, { isEarly: true }))).toBe(true);
    let step = 0;
    for (let left = 0; await restartAt(hotel.hold(() => left-- === 0)); left = ++step);
    expect(step).toBeGreaterThan(3);
  });

  test("a closed folio returns it to staff, who send it again or post it by hand and never both", async () => {
    const hotel = await staffed(vendor);
    const { stay, manager } = hotel;
    stay.isFolioClosed = true;
    const [again, byHand] = [await hotel.credit(20), await hotel.credit(30)];
    const returned = {
      status: "approved",
      posting: "failed",
      posting_failure: expect.stringMatching(/closed|open/i),
    };
    for (const id of [again, byHand]) await hotel.becomes(id, returned);
    expect((await hotel.status()).backlog).toMatchObject({ postings: 0, failed_postings: 2 });

    stay.isFolioClosed = false;
    await hotel.click(again, "send-again");
    expect(await manager.refusal(...hotel.byHand(again))).toMatch(/^conflict.*Do not post it by hand/);
    const browser = await atConsole(hotel.group, "manager");
    const stale = formOn(await browser.get(`requests/${byHand}`), "send-again");
    await manager.call(...hotel.byHand(byHand));
    expect((await browser.post(stale.action, stale.fields)).text).toContain("already posted");
    await hotel.postsOnce(again, -20);
    expect([hotel.landed(byHand), await hotel.rows("effects")]).toEqual([[], []]);
  });

  test("the next morning's checks read the folios, with no file of postings", async () => {
    const hotel = await staffed(vendor);
    const { fake, stay, group, finance } = hotel;
    await hotel.postsOnce(await hotel.credit(), -20);
    fake.addLine(stay, { amount: 40, text: "Bar check 7001" });
    await hotel.poll(DAY_MS);
    const check = {
      property: "beach",
      closed_at: `${TODAY} 11:00`,
      outlet: "Bar",
      tender: "room",
      room: "214",
    };
    await group.load("pos_checks", [
      { ...check, check_number: "7001", amount: 40 },
      { ...check, check_number: "7002", amount: 55 },
    ]);
    const day = { property: "beach", date: TODAY };
    expect(await finance.call("check_credits", day)).toMatchObject({ status: "pass" });
    expect(await finance.call("check_room_charges", day)).toMatchObject({
      status: "fail",
      exceptions: [{ amount: { amount: "55.00" } }],
    });
  });
});

test("a charge that is no longer owed in full is not sent, and is withdrawn only once it is back with staff", async () => {
  const hotel = await staffed(mewsFake);
  const { stay, group, finance } = hotel;
  stay.isFolioClosed = true;
  const request_id = await hotel.charge(15);
  await hotel.becomes(request_id, { posting: "failed" });
  stay.isFolioClosed = false;
  const check = { property: "beach", check_number: "50601", outlet: "Bar", tender: "room", room: "214" };
  await group.load("pos_checks", [{ ...check, closed_at: `${addDays(TODAY, -1)} 20:00`, amount: 10 }]);

  const withdrawal = ["update_request", { request_id, action: "withdraw" }];
  await hotel.click(request_id, "send-again");
  expect(await finance.refusal(...withdrawal)).toMatch(/^conflict.*cannot be withdrawn/);
  await hotel.becomes(request_id, { posting_failure: expect.stringContaining("only what is still owed") });
  expect(hotel.landed(request_id)).toEqual([]);
  expect(await finance.call(...withdrawal)).toMatchObject({ status: "withdrawn" });
});

test.each([
  [{ status: "cancelled" }, /cancelled/],
  [{ total: 899 }, /total has fallen/],
])("a credit is held when its stay has since become %o", async (change, words) => {
  const hotel = await staffed(apaleoFake);
  const id = await hotel.credit();
  hotel.fake.change(hotel.stay, change);
  await hotel.becomes(id, { posting: "held", posting_failure: expect.stringMatching(words) });
  expect(hotel.landed(id)).toEqual([]);
});

test("a higher total that was granted here, and that the PMS does not have yet, holds no credit", async () => {
  const hotel = await staffed(apaleoFake);
  const ask = { booking_id: hotel.stay.bookingId, total: 950, reason: "An upgrade" };
  const { request_id } = await hotel.manager.call("override_price", ask);
  await hotel.click(request_id, "approve");
  expect(await hotel.request(request_id)).toMatchObject({ status: "approved" });
  await hotel.becomes(await hotel.credit(), { status: "posted" });
});

test("a credit that is reversed on its way is called off, or else taken off the folio again", async () => {
  const hotel = await staffed(mewsFake);
  async function reversedWhile(held) {
    const id = await hotel.credit();
    await held.reached();
    await hotel.click(id, "reverse");
    held.isReleased = true;
    await hotel.eventually(async () => expect(await hotel.rows("effects")).toEqual([]));
    return id;
  }
  const early = await reversedWhile(hotel.hold(() => true));
  expect(await hotel.request(early)).toMatchObject({ status: "reversed", posting: null, reference: null });
  expect(hotel.stay.lines).toHaveLength(1);

  const late = await reversedWhile(hotel.hold(mewsFake.isPosting));
  expect([hotel.landed(late), hotel.landed(await hotel.undoOf(late))]).toEqual([[-20], [20]]);
});

test("a line that is read back with another amount is neither posted nor sent again", async () => {
  const hotel = await staffed(operaFake);
  const held = hotel.hold(operaFake.isPosting);
  const id = await hotel.credit();
  await held.reached();
  hotel.stay.lines.at(-1).amount = -22;
  held.isReleased = true;
  const wrong = {
    status: "approved",
    posting: "failed",
    posting_failure: expect.stringMatching(/22\.00.*20\.00/),
  };
  await hotel.becomes(id, wrong);
  await hotel.click(id, "send-again");
  await hotel.becomes(id, wrong);
  expect(hotel.landed(id)).toEqual([-22]);
});

describe("a posting that got no answer", () => {
  /** The PMS carries it out only when `land` is called. */
  async function unanswered(hotel, ask, reply) {
    let late = null;
    hotel.answer = async (request) => {
      if (!hotel.fake.isPosting(request)) return hotel.fake.fetch(request);
      hotel.answer = hotel.fake.fetch;
      const { url, method } = request;
      const init = { method, headers: [...request.headers], body: await request.text() };
      late = { url, init };
      if (reply === undefined) throw new Error("The connection was dropped.");
      return new Response(null, { status: reply });
    };
    const id = await ask();
    await hotel.failsWith(/could not be reached|HTTP/);
    async function land() {
      const answer = await (await hotel.fake.fetch(new Request(late.url, late.init))).text();
      expect(hotel.landed(id), answer).toHaveLength(1);
    }
    return { id, land };
  }

  test.each([undefined, 524])("is waited for, after the reply %s", async (reply) => {
    const hotel = await staffed(mewsFake);
    const { id, land } = await unanswered(hotel, hotel.credit, reply);
    advanceClock(20 * SECOND_MS);
    await hotel.failsWith(/may still post/);
    await land();
    await hotel.postsOnce(id, -20);
  });

  test("stays out of staff's hands while it may still land, though the hotel is disconnected", async () => {
    const hotel = await staffed(mewsFake);
    const { id } = await unanswered(hotel, hotel.credit);
    await hotel.group.api("DELETE", "/pms/beach");
    advanceClock(20 * SECOND_MS);
    await hotel.failsWith(/may still post/);
    await hotel.becomes(id, { posting: "failed", posting_failure: expect.stringMatching(/look before/) });
  });

  test.each([[[]], [["send-again"]]])(
    "is undone if it is reversed after a day's outage and %j",
    async (clicks) => {
      const hotel = await staffed(mewsFake);
      const { id, land } = await unanswered(hotel, hotel.credit);
      await land();
      hotel.fake.failNext(500, { times: 999 });
      advanceClock(DAY_MS);
      await hotel.becomes(id, { posting: "failed", posting_failure: expect.stringMatching(/look before/) });
      for (const name of [...clicks, "reverse"]) await hotel.click(id, name);
      hotel.fake.recover();
      await hotel.eventually(async () => expect(await hotel.rows("effects")).toEqual([]));
      expect([hotel.landed(id), hotel.landed(await hotel.undoOf(id))]).toEqual([[-20], [20]]);
    },
  );

  test("is looked for where it was sent, though another booking now holds the room", async () => {
    const hotel = await staffed(mewsFake);
    const { fake, stay } = hotel;
    const { id, land } = await unanswered(hotel, hotel.charge);
    await land();
    fake.change(stay, { room: "300" });
    fake.addStay({ room: "214", lastName: "Roy", email: "roy@example.com" });
    // The sync must come first, and the posting's next try is at least two seconds away.
    advanceClock(SECOND_MS);
    await hotel.connect();
    await hotel.synced();
    expect((await hotel.rows("bookings")).map(({ room }) => room)).toEqual(["300", "214"]);
    await hotel.postsOnce(id, 15);
  });
});

test("a completed service leaves one note on its reservation", async () => {
  const hotel = await staffed(mewsFake);
  const ask = { booking_id: hotel.stay.bookingId, kind: "other", details: "A cot, please" };
  const { request_id } = await hotel.manager.call("create_booking_request", ask);
  await hotel.manager.call("update_request", { request_id, action: "complete" });
  await hotel.eventually(async () => expect(await hotel.rows("effects")).toEqual([]));
  expect(hotel.stay.addedNotes).toHaveLength(1);
  expect(JSON.stringify(hotel.stay.addedNotes)).toContain(`(${request_id}): A cot, please`);
});

test("only a manager releases a held credit, and nobody one that is above the total", async () => {
  const hotel = await staffed(apaleoFake);
  const desk = await hotel.group.as("front_desk");
  const [small, large] = [await hotel.credit(20), await hotel.credit(200)];
  advanceClock(SECOND_MS);
  hotel.fake.change(hotel.stay, { total: 100 });
  for (const id of [small, large])
    await hotel.becomes(id, { posting_failure: expect.stringMatching(/^Held/) });
  await hotel.poll();
  expect(await desk.refusal(...hotel.byHand(small))).toMatch(/^denied.*A manager must decide/);
  const card = (await (await atConsole(hotel.group, "front_desk")).get(`requests/${small}`)).html;
  expect(card).toContain("A manager must decide");
  expect(card).not.toMatch(/send-again|Post it in the PMS/);

  await hotel.click(large, "send-again");
  await hotel.becomes(large, { posting_failure: expect.stringMatching(/more than its total/) });
  await hotel.click(large, "reverse");
  await hotel.click(small, "send-again");
  await hotel.postsOnce(small, -20);
  expect(hotel.landed(large)).toEqual([]);
});

test("a credit that meets revoked credentials waits for them to be mended", async () => {
  const hotel = await staffed(mewsFake);
  hotel.fake.isRevoked = true;
  const id = await hotel.credit();
  await hotel.failsWith(/401/);
  hotel.fake.isRevoked = false;
  await hotel.connect();
  await hotel.postsOnce(id, -20);
});
