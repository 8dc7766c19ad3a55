import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { atConsole } from "../../support/worker/console.ts";
import { newGroup } from "../../support/worker/group.ts";

const INN = { name: "Inn", time_zone: "UTC" };
const AMOUNTS = [
  ...["desk_booking_limit", "desk_daily_limit", "manager_booking_limit", "manager_daily_limit"],
  ...["journal_cap", "point_value"],
];
const IN_DOLLARS = [50, 250, 500, 2500, 1000, 0.01];
const IN_YEN = [7500, 37_500, 75_000, 375_000, 150_000, 1];

const amountsOf = (hotel) => AMOUNTS.map((name) => Number(hotel[name]));
const listed = async (group) => (await group.api("GET", "/properties")).properties.map(amountsOf);

test.each([
  ["USD", IN_DOLLARS],
  ["EUR", IN_DOLLARS],
  ["GBP", IN_DOLLARS],
  ["JPY", IN_YEN],
  ["IDR", [750_000, 3_750_000, 7_500_000, 37_500_000, 15_000_000, 150]],
  ["KWD", [15, 75, 150, 750, 300, 0.003]],
])("a hotel in %s gets defaults of a like value, added or imported", async (currency, amounts) => {
  const group = await newGroup({ hotels: [] });
  expect(amountsOf(await group.api("POST", "/properties", { ...INN, id: "a", currency }))).toEqual(amounts);
  await group.load("properties", [{ ...INN, property: "b", currency }]);
  expect(await listed(group)).toEqual([amounts, amounts]);
});

test("the console and an import say what the defaults are, and an emptied field returns to them", async () => {
  const group = await newGroup({ hotels: [] });
  const admin = await atConsole(group, "admin");
  const added = await admin.post("admin/hotels", { ...INN, id: "a", currency: "JPY" });
  expect(added.text).toMatch(/Added Inn\..*7,500.*75,000/);
  await admin.post("admin/hotels/a/limits", { desk_booking_limit: "9" });
  await admin.post("admin/hotels/a/limits", { desk_booking_limit: "" });
  expect(await listed(group)).toEqual([IN_YEN]);
  const { warnings } = await group.load("properties", [{ ...INN, property: "b", currency: "JPY" }]);
  expect(warnings).toMatchObject([{ reason: expect.stringContaining("75000 JPY") }]);
});

test("a hotel of the first release keeps its numbers until its currency changes", async () => {
  const group = await newGroup({ hotels: [] });
  await env.DB.prepare(
    "INSERT INTO properties (hotel_group_id, property_id, name, time_zone, currency) VALUES (?, 'a', 'Old', 'UTC', 'JPY')",
  )
    .bind(group.id)
    .run();
  await group.load("properties", [{ ...INN, property: "a", currency: "JPY" }]);
  await group.api("PATCH", "/properties/a", { desk_booking_limit: null });
  expect(await listed(group)).toEqual([[50, 250, 500, 2500, 1000, 1]]);
  for (const currency of ["IDR", "USD"])
    await group.load("properties", [{ ...INN, property: "a", currency }]);
  expect(await listed(group)).toEqual([IN_DOLLARS]);
});
