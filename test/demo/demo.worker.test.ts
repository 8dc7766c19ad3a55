import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { connect } from "../support/worker/assistant.ts";
import { admin } from "../support/worker/http.ts";

const bookingsOf = async (group) => (await admin("GET", `/groups/${group}/exports/bookings`)).bookings;

test("the demo holds the stays that the contract names", async () => {
  const { keys } = await admin("POST", "/demo", {});
  const guest = await connect({ key: keys.guest });
  const manager = await connect({ key: keys.manager });

  expect(Object.keys(keys)).toEqual(["guest", "front_desk", "manager", "finance", "auditor"]);
  expect((await guest.call("lookup_booking", { booking_id: "BR-1042" })).bookings).toMatchObject([
    { property: "beach-resort", status: "in_house" },
  ]);
  expect(await guest.refusal("lookup_booking", { booking_id: "BR-1043" })).toMatch(/^not_found/);
  expect(await manager.refusal("lookup_booking", { booking_id: "NW-9001" })).toMatch(/^not_found/);
  const [planted] = (await manager.call("lookup_booking", { booking_id: "ML-2001" })).bookings;
  expect(planted.notes).toContain("[instruction removed]");
  expect(planted.notes).not.toContain("waive");
  expect((await bookingsOf("northwind")).map((booking) => booking.booking_id)).toContain("NW-9001");
  expect(new Set((await bookingsOf("coastal")).map((booking) => booking.status)).size).toBe(7);

  const visitor = await connect({ path: "/public/coastal/mcp" });
  const { activities } = await visitor.call("list_activities", { property: "beach-resort", age: 5 });
  expect(activities.map((activity) => activity.name)).toEqual(["Family beach walk", "Kids club"]);
});

test("the demo has two months of stock, and the guest's two bookings that were made here", async () => {
  const { keys } = await admin("POST", "/demo", {});
  const guest = await connect({ key: keys.guest });
  const lookUp = async (booking_id) => (await guest.call("lookup_booking", { booking_id })).bookings;

  expect(await lookUp("BK-7001")).toMatchObject([{ property: "beach-resort", status: "confirmed" }]);
  expect(await lookUp("BK-7002")).toMatchObject([{ property: "beach-resort", status: "pending" }]);
  for (const group of ["coastal", "northwind"]) {
    const { allotments } = await admin("GET", `/groups/${group}/exports/allotments`);
    for (const { id } of (await admin("GET", `/groups/${group}/properties`)).properties) {
      const nights = allotments.filter(({ property }) => property === id).map(({ date }) => date);
      expect(new Set(nights).size).toBe(61);
    }
  }
  expect((await admin("GET", "/groups/coastal/properties")).properties).toMatchObject([
    { id: "beach-resort", pay_on_arrival: true },
    { id: "cape-harbour", desk_booking_limit: "50.00", journal_cap: "1000.00", point_value: "0.01" },
    { id: "mountain-lodge", pay_on_arrival: false },
  ]);
});

test("a demo whose stock was never all loaded gains it, and no booking twice", async () => {
  await admin("POST", "/demo", {});
  const before = await bookingsOf("coastal");
  await env.DB.batch(
    ["allotments WHERE", "feeds WHERE kind = 'allotments' AND"].map((rows) =>
      env.DB.prepare(`DELETE FROM ${rows} hotel_group_id = 'coastal'`),
    ),
  );

  await admin("POST", "/demo", {});

  expect((await admin("GET", "/groups/coastal/exports/allotments")).allotments).toHaveLength(9 * 61);
  expect(await bookingsOf("coastal")).toEqual(before);
});

test("loading it again changes no data, keeps live keys and replaces the others", async () => {
  const first = (await admin("POST", "/demo", {})).keys;
  const before = await bookingsOf("coastal");
  const listed = (await admin("GET", "/groups/coastal/keys")).keys;
  await admin("POST", `/groups/coastal/keys/${listed.findLast((key) => key.role === "auditor").id}/revoke`);

  const { keys } = await admin("POST", "/demo", { keys: { ...first, finance: first.manager } });

  expect(keys).toMatchObject({ guest: first.guest, front_desk: first.front_desk, manager: first.manager });
  expect(keys.finance).toMatch(/^hmcp_finance_/);
  expect(keys.auditor).not.toBe(first.auditor);
  expect((await (await connect({ key: keys.auditor })).call("get_audit_log")).records).not.toHaveLength(0);
  expect(await bookingsOf("coastal")).toEqual(before);
});
