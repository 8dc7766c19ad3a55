import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { allOf } from "../../../src/engine/feature.ts";
import { kindNamed } from "../../../src/engine/importing/define.ts";
import { ImportHistory } from "../../../src/features/imports/history/store/imports.ts";
import { FEATURES } from "../../../src/features.ts";
import { DAY_MS } from "../../../src/kernel/dates.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { advanceClock } from "../../support/worker/clock.ts";
import { atConsole } from "../../support/worker/console.ts";
import { everythingStored } from "../../support/worker/database.ts";
import { newGroup } from "../../support/worker/group.ts";
import { tryAdmin } from "../../support/worker/http.ts";
import { scansIn, statementLog } from "../../support/worker/query-plans.ts";

const undo = (group, { import_id }) => tryAdmin("POST", `/groups/${group.id}/imports/${import_id}/undo`);
const whyNot = async (group, report) => (await undo(group, report)).body.error?.message;
const rowsOf = async (group, table) =>
  (await env.DB.prepare(`SELECT * FROM ${table} WHERE hotel_group_id = ?`).bind(group.id).all()).results;
const stateOf = async (group, kind = "bookings") => ({
  records: (await group.api("GET", `/exports/${kind}`))[kind],
  feeds: await rowsOf(group, "feeds"),
  terms: await rowsOf(group, "booking_terms"),
});
const send = (group, query, ...stays) =>
  group.api(
    "POST",
    `/imports/bookings?${query}`,
    ["booking_id,guest_name,check_in,check_out", ...stays].join("\n"),
  );
const stay = (id, day) => `${id},Ada Okafor,2026-03-${day},2026-03-28`;

describe("undo", () => {
  test("takes back what was added and changed and the feed's date, last import first, on the record", async () => {
    const group = await newGroup();
    const empty = await stateOf(group);
    const first = await group.addBookings([{ booking_id: "B1", vip: "yes" }]);
    const before = await stateOf(group);
    const many = Array.from({ length: 1001 }, (_, n) => ({ booking_id: `N${n}` }));
    const changed = {
      booking_id: "B1",
      guest_name: "Ada Roy",
      phone: "",
      notes: "Late",
      vip: "no",
      total: "5",
    };
    const second = await group.addBookings([changed, ...many, { booking_id: "L1", property: "lodge" }]);

    expect(await whyNot(group, first)).toContain(`Undo ${second.import_id} first`);
    const log = statementLog();
    const stop = log.watch();
    const { body } = await undo(group, second).finally(stop);
    expect(body).toMatchObject({ state: "undone", created: 1002, updated: 1 });
    expect(await scansIn(log.seen)).toEqual([]);
    expect(await stateOf(group)).toEqual(before);
    expect(await whyNot(group, second)).toContain("undone already");
    await undo(group, first);
    expect(await stateOf(group)).toEqual(empty);
    expect(await rowsOf(group, "import_steps")).toEqual([]);
    expect((await group.records()).findLast(({ tool }) => tool === "import.undo")).toMatchObject({
      status: "ok",
      target: first.import_id,
      count: 1,
    });
  });

  test("takes back every payment of a till's row that holds several", async () => {
    const group = await newGroup();
    const before = await stateOf(group, "pos_checks");
    const file = "Date,Time,Transaction ID,Total Collected,Card,Cash\n2026-03-14,10:10,Q1,49.00,30.00,19.00";
    const report = await group.api("POST", "/imports/pos_checks?property=beach", file);
    expect((await stateOf(group, "pos_checks")).records).toMatchObject([
      { tender: "card", amount: "30.00" },
      { tender: "cash", amount: "19.00" },
    ]);
    expect((await undo(group, report)).body).toMatchObject({ state: "undone", created: 2 });
    expect(await stateOf(group, "pos_checks")).toEqual(before);
  });

  test.each([
    [
      "properties",
      { property: "quay", name: "Quay", time_zone: "UTC", currency: "EUR" },
      { currency: "JPY" },
    ],
    ["members", { email: "bo@example.com", tier: "gold", points: 5 }, { points: 9 }],
    ["activities", { property: "beach", activity_id: "a", name: "Yoga", days: "mon wed" }, { days: "fri" }],
    [
      "allotments",
      { property: "beach", date: "2027-03-14", room_type: "King", rooms: 2, rate: 90, capacity: 2 },
      { rate: 80 },
    ],
    [
      "bank_lines",
      { property: "beach", date: "2026-03-14", line_id: "1", amount: 9, description: "Fee" },
      { amount: -9 },
    ],
  ])("works for %s", async (kind, record, change) => {
    const group = await newGroup();
    const empty = await stateOf(group, kind);
    const added = await group.load(kind, [record]);
    const before = await stateOf(group, kind);
    const changed = await group.load(kind, [{ ...record, ...change }]);

    expect((await undo(group, changed)).body).toMatchObject({ updated: 1 });
    expect(await stateOf(group, kind)).toEqual(before);
    expect((await undo(group, added)).body).toMatchObject({ created: 1 });
    expect(await stateOf(group, kind)).toEqual(empty);
  });

  test("every kind's conditions are SQL that D1 takes", async () => {
    const history = new ImportHistory(servicesOf(env).database("none"));
    for (const kind of allOf(FEATURES, "importKinds").map(({ name }) => kindNamed(FEATURES, name))) {
      for (const dependent of kind.dependents)
        expect(await history.restingOn({ importId: "", startedAt: "" }, kind, dependent)).toBeUndefined();
    }
  });

  test("is refused, and changes nothing, once something is built on the import", async () => {
    const group = await newGroup();
    const hotel = await group.load("properties", [
      { property: "quay", name: "Quay", time_zone: "UTC", currency: "USD" },
    ]);
    const bookings = await group.addBookings([{ booking_id: "B1", property: "quay" }, { booking_id: "B2" }]);
    await (await group.as("front_desk")).call("issue_credit_request", {
      booking_id: "B2",
      amount: 20,
      reason: "Noise",
    });
    const before = await stateOf(group);

    expect(await whyNot(group, bookings)).toMatch(/a request has been made.*B2, beach/);
    expect(await whyNot(group, hotel)).toContain("a hotel that it added has bookings");
    expect(await stateOf(group)).toEqual(before);
  });

  test("leaves alone a value that was changed since, another group's import, and an old one", async () => {
    const group = await newGroup();
    const renamed = await group.load("properties", [
      { property: "lodge", name: "Inn", time_zone: "UTC", currency: "EUR" },
    ]);
    await group.api("PATCH", "/properties/lodge", { name: "The Inn" });
    expect(await whyNot(group, renamed)).toContain("has been changed since");

    const report = await group.addBookings([{ booking_id: "B1" }]);
    expect((await undo(await newGroup(), report)).status).toBe(404);
    expect(
      (await tryAdmin("POST", `/groups/${group.id}/imports/${report.import_id}/undo`, { dry_run: true })).body
        .error.code,
    ).toBe("invalid");
    advanceClock(7 * DAY_MS + 1);
    expect(await whyNot(group, report)).toContain("last 7 days");
  });

  test.each([{ booking: "B1" }, { email: "ada@example.com" }])(
    "never brings back a guest erased by %o",
    async (whom) => {
      const group = await newGroup({ bookings: [{ booking_id: "B1" }] });
      const report = await group.addBookings([
        { booking_id: "B1", guest_name: "A N", guest_email: "new@example.com" },
      ]);
      await group.api("POST", "/erase", whom);

      expect(await everythingStored(group.id)).not.toMatch(/okafor|ada@example/i);
      expect(await whyNot(group, report)).toContain("a guest has been erased since");
    },
  );

  test("the console asks an admin first, and nobody else", async () => {
    const group = await newGroup();
    const { import_id } = await group.addBookings([{ booking_id: "B1" }]);
    const [admin, manager] = [await atConsole(group, "admin"), await atConsole(group, "manager")];
    const path = `data/imports/${import_id}/undo`;

    expect((await admin.get("data")).html).toContain(path);
    expect((await admin.get(path)).text).toMatch(/Beach Hotel .*Records to remove 1 .*Undo this import/);
    expect((await manager.post(path, {})).status).toBe(403);
    expect((await stateOf(group)).records).toHaveLength(1);
    await admin.post(path, {});
    expect((await stateOf(group)).records).toEqual([]);
    expect((await admin.get(path)).text).toContain("undone already");
  });
});

test("a preview names the hotel, and warns of bookings that another hotel has", async () => {
  const group = await newGroup();
  await send(group, "property=beach", stay("B1", 14), stay("B2", 15));

  expect(await send(group, "property=lodge&dry_run", stay("B1", 14), stay("B2", 16))).toMatchObject({
    import_id: null,
    hotels: [{ id: "lodge", name: "Lodge" }],
    warnings: [{ reason: expect.stringContaining("Beach Hotel (beach), already has 1 of these bookings") }],
  });
  expect((await send(group, "property=beach&dry_run", stay("B1", 14))).warnings).toEqual([]);
});

test("a booking that a complete file lacks is reported, and keeps its date until it is back", async () => {
  const group = await newGroup();
  const [kept, gone] = [[stay("B1", 14), stay("B3", 16)], stay("B2", 15)];
  await send(group, "property=lodge", stay("L1", 15));
  await send(group, "property=beach", ...kept, gone, stay("LATER", 20));
  const desk = await group.as("front_desk");
  const asOf = async (booking_id) => (await desk.call("lookup_booking", { booking_id })).as_of;
  const first = await asOf("B2");
  const missing = [{ property: "beach", id: "B2" }];

  expect(await send(group, "property=beach&complete&dry_run", ...kept)).toMatchObject({ missing });
  await send(group, "property=beach&complete", ...kept);
  expect(await send(group, "property=beach&complete", ...kept)).toMatchObject({
    missing,
    warnings: [{ reason: expect.stringContaining("B2") }],
  });
  expect(await asOf("B2")).toBe(first);
  expect((await asOf("B1")) > first).toBe(true);

  const back = await send(group, "property=beach", gone);
  expect(await asOf("B2")).toBe(await asOf("B1"));
  await undo(group, back);
  expect(await asOf("B2")).toBe(first);
});
