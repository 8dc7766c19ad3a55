import { expect, test } from "vitest";
import { atConsole } from "../../support/worker/console.ts";
import { newGroup } from "../../support/worker/group.ts";
import { send, tryAdmin } from "../../support/worker/http.ts";

const ROWS = {
  allotments: {
    property: "beach",
    date: "2027-03-14",
    room_type: "King",
    rooms: 2,
    rate: "199.50",
    capacity: 2,
  },
  journeys: {
    property: "beach",
    journey_id: "F1",
    mode: "flight",
    origin: "New York",
    destination: "Miami",
    date: "2027-03-14",
    departs: "08:15",
    arrives: "11:25",
    seats: 2,
    seat_names: "12A 12B",
    price: "189.50",
  },
  weather: {
    place: "Aspen",
    date: "2027-03-14",
    summary: "Snow",
    high_c: -2,
    low_c: -11,
    as_of: "2027-03-13T06:00:00.000Z",
  },
  coupons: { property: "beach", code: "SAVE50", amount: "50.00", minimum: "300.00", max_uses: 1 },
  members: { email: "ada@example.com", name: "Ada Okafor", tier: "Gold", points: 1200 },
};

const exported = async (group, kind) => (await group.api("GET", `/exports/${kind}`))[kind];

test.each(Object.keys(ROWS))("%s are exported as they came in, and import again unchanged", async (kind) => {
  const group = await newGroup();
  expect(await group.load(kind, [ROWS[kind]])).toMatchObject({ created: 1 });
  const rows = await exported(group, kind);
  expect(rows).toMatchObject([ROWS[kind]]);
  expect(await group.load(kind, rows)).toMatchObject({ unchanged: 1 });
});

test("codes, seats and times are stored in one spelling", async () => {
  const group = await newGroup();
  await group.load("coupons", [{ ...ROWS.coupons, code: "save50" }]);
  await group.load("journeys", [{ ...ROWS.journeys, seat_names: "12a, 12b" }]);
  await group.load("weather", [{ ...ROWS.weather, as_of: "2027-03-13 08:00:00+02:00" }]);
  for (const kind of ["coupons", "journeys", "weather"])
    expect(await exported(group, kind)).toMatchObject([ROWS[kind]]);
});

test("a row that does not hold together is rejected with its cause", async () => {
  const group = await newGroup();
  for (const [kind, cells, cause] of [
    ["allotments", { capacity: 0 }, "capacity: not a whole number from 1"],
    ["journeys", { mode: "bus" }, "one of flight, train"],
    ["journeys", { arrival_date: "2027-03-13" }, "arrival_date is before date"],
    ["journeys", { seat_names: "12A 12a" }, "named twice"],
    ["weather", { low_c: 5 }, "high_c is below low_c"],
    ["weather", { as_of: "2027-03-13T06:00:00" }, "with Z or an offset"],
    ["coupons", { percent: 10 }, "exactly one of percent and amount"],
    ["coupons", { amount: "" }, "exactly one of percent and amount"],
    ["coupons", { amount: "", percent: 101 }, "from 1 to 100"],
    ["members", { points: -1 }, "points: not a whole number"],
  ]) {
    const rows = [{ row: 2, cells: { ...ROWS[kind], ...cells } }];
    const { rejected } = await group.api("POST", `/imports/${kind}/chunks`, { rows });
    expect(rejected).toEqual([{ row: 2, reason: expect.stringContaining(cause) }]);
  }
});

test("a coupon cannot gain a percent beside its stored amount, and a moved journey warns", async () => {
  const group = await newGroup();
  for (const kind of ["coupons", "journeys"]) await group.load(kind, [ROWS[kind]]);
  await expect(group.load("coupons", [{ property: "beach", code: "SAVE50", percent: 5 }])).rejects.toThrow(
    "exactly one",
  );
  const { warnings } = await group.load("journeys", [{ ...ROWS.journeys, departs: "09:00" }]);
  expect(warnings).toEqual([{ row: 2, reason: expect.stringContaining("departs changed") }]);
});

test.each(["allotments", "journeys", "coupons"])("a hotel with %s keeps its currency", async (kind) => {
  const group = await newGroup();
  await group.load(kind, [ROWS[kind]]);
  const inYen = (property) =>
    group.load("properties", [{ property, name: "Inn", time_zone: "UTC", currency: "JPY" }]);
  await expect(inYen("beach")).rejects.toThrow("cannot change its currency, USD");
  expect(await inYen("lodge")).toMatchObject({ updated: 1 });
});

test("the group's own data is dated at every hotel, and is closed to a key for some hotels", async () => {
  const group = await newGroup();
  const desk = await atConsole(group, "admin");
  const form = new FormData();
  form.set("file", new File(["email,tier,points\nada@example.com,Gold,5\n"], "members.csv"));
  for (const [name, value] of Object.entries({ kind: "members", property: "beach", step: "import" }))
    form.set(name, value);
  expect((await desk.post("data", form)).text).toMatch(/Beach Hotel Members .* Lodge Members/);

  const { key } = await group.api("POST", "/keys", {
    role: "importer",
    email: "it@example.com",
    properties: ["beach"],
  });
  const refused = await send(`/admin/v1/groups/${group.id}/imports/members`, {
    method: "POST",
    headers: { Authorization: `Bearer ${key}` },
    body: "email,tier,points\nada@example.com,Gold,9999\n",
  });
  expect(refused.status).toBe(403);
  expect(await exported(group, "members")).toMatchObject([{ points: 5 }]);
});

test("an admin sets how a hotel takes payment and points", async () => {
  const group = await newGroup();
  const admin = await atConsole(group, "admin");
  await admin.post("admin/hotels/beach/reservations", { pay_on_arrival: "true", point_value: "0.05" });

  expect((await group.api("GET", "/properties")).properties).toMatchObject([
    { id: "beach", pay_on_arrival: true, point_value: "0.05" },
    { id: "lodge", pay_on_arrival: false, point_value: "0.01" },
  ]);
  const tooFine = await tryAdmin("PATCH", `/groups/${group.id}/properties/beach`, { point_value: 0.005 });
  expect(tooFine.body.error.code).toBe("invalid");
});
