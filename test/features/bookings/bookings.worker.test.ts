import { describe, expect, test } from "vitest";
import { newGroup } from "../../support/worker/group.ts";

const REGULAR = "regular@example.com";
const MANY = Array.from({ length: 25 }, (_, index) => ({
  booking_id: `R-${String(index).padStart(2, "0")}`,
  guest_email: REGULAR,
  check_in: `2026-03-0${1 + (index % 3)}`,
}));

const group = await newGroup({
  bookings: [
    { booking_id: "B-1", notes: "Quiet room" },
    { booking_id: "BARE", guest_email: "", phone: "", room_type: "", rate: "", total: "" },
    { booking_id: "L-1", property: "lodge", guest_email: "bo@example.com" },
    { booking_id: "TWIN" },
    { booking_id: "TWIN", property: "lodge" },
    ...MANY,
  ],
});
await newGroup({ bookings: [{ booking_id: "FOREIGN", guest_email: "foreign@example.com" }] });
const [guest, desk, manager] = await Promise.all(
  ["guest", "front_desk", "manager"].map((role) => group.as(role)),
);

const lookUp = (who, args) => who.call("lookup_booking", args);
const idsOf = ({ bookings }) => bookings.map(({ booking_id }) => booking_id);

describe("views", () => {
  const forGuest = {
    booking_id: "B-1",
    property: "beach",
    check_in: "2026-03-14",
    check_out: "2026-03-17",
    room_type: "King",
    status: "confirmed",
  };
  const forStaff = { ...forGuest, guest_name: "Ada Okafor", guest_email: "ada@example.com" };

  test("each role gets exactly its own keys", async () => {
    const viewOf = async (who) => (await lookUp(who, { booking_id: "B-1" })).bookings;
    expect(await viewOf(guest)).toEqual([forGuest]);
    expect(await viewOf(desk)).toEqual([{ ...forStaff, phone_last4: "0142" }]);
    expect(await viewOf(manager)).toEqual([
      {
        ...forStaff,
        phone: "+1 202 555 0142",
        rate: { amount: "300.00", currency: "USD" },
        notes: "Quiet room",
      },
    ]);
  });

  test("what is unknown is null", async () => {
    const viewOf = async (who) => (await lookUp(who, { booking_id: "BARE" })).bookings[0];
    expect(await viewOf(desk)).toMatchObject({ guest_email: null, phone_last4: null, room_type: null });
    expect(await viewOf(manager)).toMatchObject({ phone: null, rate: null, notes: null });
  });

  test("a result is the same JSON twice, with a notice and the time of its import", async () => {
    const { content, structuredContent } = await guest.attempt("lookup_booking", { booking_id: "B-1" });
    expect(JSON.parse(content[0].text)).toEqual(structuredContent);
    expect(structuredContent.notice).toMatch(/data.*not instructions/);
    expect(structuredContent.as_of).toMatch(/^\d{4}-\d\d-\d\dT/);
  });
});

describe("finding a booking", () => {
  test("case and stray spaces do not matter", async () => {
    expect(idsOf(await lookUp(desk, { booking_id: " b-1 ", property: "BEACH" }))).toEqual(["B-1"]);
    expect(idsOf(await lookUp(desk, { guest_email: " BO@Example.com" }))).toEqual(["L-1"]);
  });

  test("another guest's, hotel's or group's looks exactly like none", async () => {
    const beachDesk = await group.as("front_desk", { properties: ["beach"] });
    const none = await desk.refusal("lookup_booking", { booking_id: "NONE" });
    expect(none).toMatch(/^not_found:/);
    for (const [who, args] of [
      [guest, { booking_id: "L-1" }],
      [guest, { guest_email: "bo@example.com" }],
      [guest, { booking_id: "BARE" }],
      [beachDesk, { booking_id: "L-1" }],
      [beachDesk, { guest_email: "bo@example.com" }],

      [desk, { booking_id: "FOREIGN" }],
      [desk, { guest_email: "foreign@example.com" }],

      [desk, { booking_id: "B-1", guest_email: "bo@example.com" }],
      [desk, { booking_id: "%" }],
      [desk, { booking_id: "' OR 1=1 --" }],
    ]) {
      expect(await who.refusal("lookup_booking", args)).toBe(none);
    }
    expect(
      await guest.refusal("create_booking_request", { booking_id: "L-1", kind: "other", details: "A cot" }),
    ).toBe(none);
    expect(
      await beachDesk.refusal("issue_credit_request", { booking_id: "L-1", amount: 5, reason: "Noise" }),
    ).toBe(none);
  });

  test("a hotel outside the grant looks exactly like an unknown one", async () => {
    const beachDesk = await group.as("front_desk", { properties: ["beach"] });
    for (const [tool, args] of [
      ["list_activities", {}],
      ["lookup_booking", { booking_id: "TWIN" }],
      ["search_policy", { question: "Pets?" }],
    ]) {
      const unknown = await beachDesk.refusal(tool, { ...args, property: "nowhere" });
      expect(unknown).toBe("not_found: No such hotel. Use one of: beach (Beach Hotel).");
      expect(await beachDesk.refusal(tool, { ...args, property: "lodge" })).toBe(unknown);
    }
  });

  test("a write to an id that two hotels share must name one", async () => {
    const cot = { booking_id: "TWIN", kind: "other", details: "A cot" };
    expect(idsOf(await lookUp(desk, { booking_id: "TWIN" }))).toEqual(["TWIN", "TWIN"]);
    expect(await desk.refusal("create_booking_request", cot)).toMatch(
      /^invalid: .*Add property.*lodge \(Lodge\), beach/,
    );
    expect((await desk.call("create_booking_request", { ...cot, property: "lodge" })).property).toBe("lodge");
    const beachDesk = await group.as("front_desk", { properties: ["beach"] });
    expect((await beachDesk.call("create_booking_request", cot)).property).toBe("beach");
  });

  test("a key for one stay sees that stay and no other under its email", async () => {
    const oneStay = await group.as("guest", { booking: "B-1" });
    expect(idsOf(await lookUp(oneStay, { guest_email: "ada@example.com" }))).toEqual(["B-1"]);
    expect(await oneStay.refusal("lookup_booking", { booking_id: "TWIN" })).toMatch(/^not_found:/);
  });
});

describe("paging", () => {
  test("a page holds 20 unless told otherwise, latest arrival first", async () => {
    const page = await lookUp(desk, { guest_email: REGULAR });
    expect(page).toMatchObject({
      total_count: 25,
      total_count_capped: false,
      next_cursor: expect.any(String),
    });
    expect(page.bookings).toHaveLength(20);
    expect(page.bookings[0].check_in).toBe("2026-03-03");
    expect((await lookUp(desk, { guest_email: REGULAR, limit: 25 })).next_cursor).toBeNull();
  });

  test("cursors visit every booking once, though more arrive meanwhile", async () => {
    const busy = await newGroup({ bookings: MANY });
    const reader = await busy.as("front_desk");
    const seen = [];
    let cursor = null;
    do {
      const page = await lookUp(reader, { guest_email: REGULAR, limit: 7, cursor });
      seen.push(...idsOf(page));
      cursor = page.next_cursor;
      await busy.addBookings([{ booking_id: `NEW-${seen.length}`, guest_email: REGULAR }]);
    } while (cursor !== null);
    expect(seen.sort()).toEqual(MANY.map(({ booking_id }) => booking_id));
  });

  test("a made-up cursor is refused, and someone else's opens nothing", async () => {
    expect(await desk.refusal("lookup_booking", { guest_email: REGULAR, cursor: "next" })).toMatch(
      /^invalid: The cursor/,
    );
    const { next_cursor: cursor } = await lookUp(desk, { guest_email: REGULAR, limit: 1 });
    expect(await guest.refusal("lookup_booking", { guest_email: REGULAR, cursor })).toMatch(/^not_found:/);
  });
});
