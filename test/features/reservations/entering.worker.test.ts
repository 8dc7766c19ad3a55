import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { addDays } from "../../../src/kernel/dates.ts";
import { apaleoFake } from "../../support/pms/apaleo.ts";
import { atConsole, formOn } from "../../support/worker/console.ts";
import { newGroup } from "../../support/worker/group.ts";
import { hotelOn } from "../../support/worker/pms.ts";

const reason = "Plans changed.";
const day = (offset) => addDays(new Date().toISOString().slice(0, 10), offset);

/** Ada has paid 330.00 for the only room, for the first of two nights. */
async function booked(given, first = 10) {
  const group = given ?? (await newGroup());
  const night = { property: "beach", room_type: "King", rooms: 1, rate: "330", capacity: 2 };
  await group.load(
    "allotments",
    [0, 1].map((later) => ({ ...night, date: day(first + later) })),
  );
  const [guest, desk, manager] = [
    await group.as("guest"),
    await group.as("front_desk"),
    await group.as("manager"),
  ];
  const offersOn = async (offset) =>
    (await guest.call("search_hotels", { check_in: day(offset), check_out: day(offset + 1), adults: 1 }))
      .offers;
  const [{ offer_id }] = await offersOn(first);
  const { booking_id } = await guest.call("create_booking", { offer_id, traveler_name: "Ada Okafor" });
  await desk.call("pay_booking", { booking_id, method: "recorded", reference: "T-77" });
  const rows = async (table) =>
    (await env.DB.prepare(`SELECT * FROM ${table} WHERE hotel_group_id = ?`).bind(group.id).all()).results;
  const requests = async (kind) => (await rows("requests")).filter((request) => request.kind === kind);
  const [{ request_id }] = await requests("new_booking");
  const row = {
    booking_id: "P-501",
    check_in: day(first),
    check_out: day(first + 1),
    total: "330",
    room: "12",
  };
  async function approve(asked) {
    const browser = await atConsole(group, "manager");
    const { action, fields } = formOn(await browser.get(`requests/${asked.request_id}`), "approve");
    expect((await browser.post(action, fields)).status).toBe(200);
  }
  return {
    ...{ group, guest, desk, manager, booking_id, offersOn, rows, requests },
    night: (more) => group.addBookings([{ ...row, ...more }]),
    entered: (reference) => ["update_request", { request_id, action: "mark_posted", reference }],
    approve,
    approved: async (tool, more) => approve(await manager.call(tool, { booking_id, reason, ...more })),
  };
}

describe("a stay that was booked here", () => {
  test("is on the to-post list for staff, and not among the guest's requests", async () => {
    const { group, guest, booking_id, requests } = await booked();
    const browser = await atConsole(group, "front_desk");
    expect((await browser.get("requests/to-post")).text).toMatch(/1 to post .*New booking/);
    const [{ request_id }] = await requests("new_booking");
    const { text } = await browser.get(`requests/${request_id}`);
    expect(text).toContain(`${booking_id} was booked here: King`);
    expect(text).toMatch(/Filed by the server just now.*Granted just now by the server/);
    expect(text).not.toContain("(admin)");
    expect((await guest.call("list_requests")).requests).toEqual([]);
  });

  test("has on its card what the desk types into the PMS, and whether it is paid", async () => {
    const { group, booking_id, requests, rows } = await booked();
    const [{ request_id }] = await requests("new_booking");
    const [{ guest_email }] = await rows("bookings");
    const cardFor = async (role) => (await (await atConsole(group, role)).get(`requests/${request_id}`)).text;
    const card = await cardFor("front_desk");
    expect(card).toMatch(/Already paid in full: USD.330.00\. Do not charge it again/);
    expect(card).toMatch(/Total USD.330.00 Adults 1 Children 0 .*Terms The hotel/);
    expect(card).toContain(guest_email);
    expect(await cardFor("finance")).not.toContain(guest_email);
    await env.DB.prepare("DELETE FROM payments WHERE booking_id = ?").bind(booking_id).run();
    expect(await cardFor("front_desk")).toMatch(/Not paid yet: USD.330.00 is due/);
  });

  test.each(["a later row", "its first row", "a link by hand"])(
    "goes to a manager when it is paid here and %s cancels it",
    async (way) => {
      const { guest, desk, manager, booking_id, night, requests, entered } = await booked();
      if (way === "a later row") await night({ reference: booking_id });
      await night({ status: "cancelled", ...(way === "its first row" && { reference: booking_id }) });
      if (way === "a link by hand") await desk.call(...entered("P-501"));
      await night({ status: "cancelled", room: "14" });
      expect(await requests("kept_payment")).toMatchObject([{ booking_id, status: "approved" }]);
      expect(JSON.stringify(await manager.call("get_briefing", { property: "beach" }))).toMatch(
        /needs_you.*cancelled in the PMS.*USD.330.00/,
      );
      expect(await guest.refusal("request_cancellation", { booking_id, reason })).toMatch(
        /already cancelled.*330.00.*request_refund/,
      );
    },
  );

  test.each(["cancel_booking", "request_refund"])(
    "needs no second decision when the PMS cancels it after %s",
    async (tool) => {
      const { guest, booking_id, night, requests, approve, approved } = await booked();
      await night({ reference: booking_id });
      if (tool === "cancel_booking") await approved(tool);
      else await approve(await guest.call(tool, { booking_id, reason, amount: 330 }));
      await night({ status: "cancelled" });
      expect(await requests("kept_payment")).toEqual([]);
    },
  );

  test.each(["id", "reference"])(
    "is the row that has our id as its %s, night after night",
    { tags: ["slow"] },
    async (way) => {
      const { guest, desk, booking_id, night, rows, requests, offersOn } = await booked();
      const named = way === "id" ? { booking_id } : { reference: `Web ${booking_id.toLowerCase()}` };
      const pmsId = named.booking_id ?? "P-501";
      expect(await night({ ...named, guest_email: "desk@example.com" })).toMatchObject({
        created: 0,
        updated: 1,
      });
      expect(await requests("new_booking")).toMatchObject([{ status: "posted", reference: pmsId }]);
      expect(await night(named)).toMatchObject({ created: 0, updated: 0, unchanged: 1 });
      expect(await offersOn(11)).toHaveLength(1);

      await night({ booking_id: pmsId, room: "14", status: "in_house", check_out: day(12) });
      expect(await rows("bookings")).toMatchObject([{ booking_id, room: "14", status: "in_house" }]);
      expect(await offersOn(11)).toEqual([]);
      const shown = { booking_id, paid: { amount: "330.00" } };
      expect(await guest.call("get_booking", { booking_id: pmsId })).toMatchObject(shown);
      expect((await desk.call("list_bookings", { query: pmsId })).bookings).toMatchObject([{ booking_id }]);
    },
  );

  test("is not found by the PMS's id by another guest", async () => {
    const { group, booking_id, night } = await booked();
    await night({ reference: booking_id });
    const other = await group.as("guest", { email: "eve@example.com" });
    expect(await other.refusal("get_booking", { booking_id: "P-501" })).toMatch(
      /^not_found: No such booking/,
    );
  });

  test("goes to one row, and not to one that is rejected", async () => {
    const { group, booking_id, night, rows, requests } = await booked();
    await expect(night({ reference: booking_id, guest_name: "Bo Lind", check_out: day(13) })).rejects.toThrow(
      "another guest on other dates",
    );
    expect(await requests("new_booking")).toMatchObject([{ status: "approved" }]);
    const stay = { reference: booking_id, check_in: day(10), check_out: day(11) };
    await group.addBookings(["P-1", "P-2"].map((id) => ({ ...stay, booking_id: id })));
    expect((await rows("bookings")).map((row) => row.booking_id).sort()).toEqual([booking_id, "P-2"]);
  });

  test("is linked by hand before its row comes", async () => {
    const { desk, booking_id, night, rows, entered } = await booked();
    await desk.call(...entered("P-501"));
    await night();
    expect(await rows("bookings")).toMatchObject([{ booking_id, room: "12", reference: "P-501" }]);
  });

  test.each(["by hand", "by a later row"])(
    "takes in its second booking %s",
    { tags: ["slow"] },
    async (way) => {
      const { group, desk, manager, booking_id, night, rows, requests, entered } = await booked();
      const line = { property: "beach", date: day(-1), booking_id: "P-501", amount: "5", type: "charge" };
      await night();
      await group.load("postings", [{ ...line, posting_id: "L1" }]);
      await manager.call("issue_credit_request", { booking_id: "P-501", amount: 20, reason });
      const note = JSON.stringify([{ id: "N1", text: "Late", by: "desk", at: new Date().toISOString() }]);
      await env.DB.prepare(
        "UPDATE bookings SET staff_notes = ? WHERE hotel_group_id = ? AND booking_id = 'P-501'",
      )
        .bind(note, group.id)
        .run();
      await (way === "by hand" ? desk.call(...entered("p-501")) : night({ reference: booking_id }));
      expect(await rows("bookings")).toMatchObject([{ booking_id, room: "12", staff_notes: note }]);
      expect(await requests("credit")).toMatchObject([{ booking_id }]);
      await group.load("postings", [{ ...line, posting_id: "L2" }]);
      expect(await rows("postings")).toMatchObject([{ booking_id }, { booking_id }]);
      expect(await night()).toMatchObject({ created: 0 });
    },
  );

  test("is not linked by hand to another guest's booking", async () => {
    const { desk, night, rows, entered } = await booked();
    await night({ guest_name: "Bo Lind", guest_email: "bo@example.com" });
    expect(await desk.refusal(...entered("P-501"))).toMatch(/^conflict: .*another guest/);
    expect(await desk.refusal(...entered("9".repeat(65)))).toMatch(/^invalid/);
    expect(await rows("bookings")).toHaveLength(2);
  });

  test("leaves the list when cancelled, and stays cancelled if the PMS has it after all", async () => {
    const { desk, booking_id, night, requests, approved, offersOn } = await booked();
    await approved("cancel_booking");
    expect(await requests("new_booking")).toMatchObject([{ status: "cancelled" }]);
    for (const room of ["12", "14"]) await night({ reference: booking_id, status: "confirmed", room });
    expect((await requests("cancellation")).map(({ status }) => status).sort()).toEqual(["approved", "done"]);
    expect((await desk.call("get_booking", { booking_id })).status).toBe("cancelled");
    expect(await offersOn(10)).toHaveLength(1);
  });

  test("once in the PMS, has its new total and its cancellation posted, and no import undoes them", {
    tags: ["slow"],
  }, async () => {
    const { guest, booking_id, night, requests, approved, offersOn } = await booked();
    await night({ reference: booking_id });
    await approved("override_price", { total: 300 });
    await approved("cancel_booking");
    await night({ status: "confirmed", room: "14" });
    expect(await requests("price_override")).toMatchObject([{ status: "approved" }]);
    expect(await requests("cancellation")).toMatchObject([{ status: "approved" }]);
    const shown = await guest.call("get_booking", { booking_id });
    expect(shown).toMatchObject({ status: "cancelled", total: { amount: "300.00" } });
    expect(await offersOn(10)).toHaveLength(1);
  });

  test("is no hold for its guest to release when the PMS calls it pending", async () => {
    const { guest, desk, booking_id, night } = await booked();
    // As if it were to be paid on arrival.
    await env.DB.prepare("DELETE FROM payments WHERE booking_id = ?").bind(booking_id).run();
    await night({ reference: booking_id, status: "pending" });
    const asked = await guest.call("request_cancellation", { booking_id, reason });
    expect(asked.status).toBe("pending_approval");
    expect((await desk.call("get_booking", { booking_id })).status).toBe("pending");
  });

  test("once in the PMS, is refunded by the click that cancels it for free", async () => {
    const { group, guest, booking_id, night, requests, approve } = await booked();
    await env.DB.prepare("UPDATE reservations SET refundable = 1, free_until = ? WHERE hotel_group_id = ?")
      .bind(day(5), group.id)
      .run();
    await night({ reference: booking_id });
    await approve(await guest.call("request_cancellation", { booking_id: "P-501", reason }));
    await night({ status: "confirmed" });
    expect(await requests("cancellation")).toMatchObject([{ status: "approved" }]);
    expect(await guest.call("get_booking", { booking_id })).toMatchObject({
      status: "cancelled",
      refund_pending: { amount: "330.00" },
    });
  });

  test("is synced with its folio, and takes a credit through the connection", {
    tags: ["slow"],
  }, async () => {
    const hotel = await hotelOn(apaleoFake);
    const { manager, booking_id, rows, requests } = await booked(hotel.group, 0);
    const stay = hotel.fake.addStay({ reference: booking_id, checkIn: day(0), checkOut: day(1), total: 330 });
    hotel.fake.addLine(stay, { amount: 330 });
    await hotel.connect();
    await hotel.synced();
    expect(await requests("new_booking")).toMatchObject([{ status: "posted", reference: stay.bookingId }]);
    expect(await rows("postings")).toMatchObject([{ booking_id }]);

    hotel.fake.change(stay, { room: "301" });
    await hotel.poll();
    expect(await rows("bookings")).toMatchObject([{ booking_id, room: "301", status: "in_house" }]);
    await manager.call("issue_credit_request", { booking_id, amount: 20, reason });
    await hotel.eventually(async () =>
      expect(await requests("credit")).toMatchObject([{ status: "posted" }]),
    );
    expect(stay.lines.map(({ amount }) => amount)).toEqual([330, -20]);
  });
});
