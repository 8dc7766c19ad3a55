import { beforeAll, expect, test } from "vitest";
import { newGroup } from "../../support/worker/group.ts";

const usd = (amount) => ({ amount, currency: "USD" });
const stay = (booking_id, check_in, check_out, more) => ({ booking_id, check_in, check_out, ...more });

let group: Awaited<ReturnType<typeof newGroup>>;
let finance: Awaited<ReturnType<typeof group.as>>;
const report = (date, more) => finance.call("get_daily_report", { property: "beach", date, ...more });

beforeAll(async () => {
  group = await newGroup({
    bookings: [
      stay("RATE", "2026-03-14", "2026-03-17", { rate: "100.00", total: "450.00" }),
      stay("TOTAL", "2026-03-14", "2026-03-17", { rate: "", total: "100.00", status: "checked_out" }),
      stay("LEFT", "2026-03-12", "2026-03-14"),
      stay("DAY-USE", "2026-03-14", "2026-03-14"),
      ...["cancelled", "no_show", "pending", "lapsed"].map((status) =>
        stay(status, "2026-03-14", "2026-03-15", { status }),
      ),
      stay("ELSEWHERE", "2026-03-14", "2026-03-15", { property: "lodge" }),
      stay("UNPRICED", "2026-03-20", "2026-03-21", { rate: "", total: "" }),
      stay("14-NIGHTS", "2026-04-01", "2026-04-15", { rate: "1.00" }),
      stay("15-NIGHTS", "2026-04-01", "2026-04-16", { rate: "10.00" }),
      stay("RESIDENT", "2026-04-01", "2026-12-01", { rate: "100.00", status: "in_house" }),
    ],
  });
  finance = await group.as("finance");
});

test("the bookings give a night's figures: only sold rooms, at their rate or their share of the total", async () => {
  expect(await report("2026-03-14")).toMatchObject({
    basis: "bookings",
    rooms_sold: 2,
    rooms_available: 10,
    occupancy_percent: 20,
    room_revenue: usd("133.34"),
    adr: usd("66.67"),
    revpar: usd("13.33"),
    food_beverage_revenue: null,
    series: null,
    as_of: expect.any(String),
  });
});

test("a series loses no cent of a total, and the period is a sum over a sum", async () => {
  const { series, period } = await report("2026-03-17", { days: 8 });

  expect(series.map((day) => [day.date.slice(8), day.room_revenue?.amount ?? null])).toEqual([
    ["10", null],
    ["11", null],
    ["12", "300.00"],
    ["13", "300.00"],
    ["14", "133.34"],
    ["15", "133.33"],
    ["16", "133.33"],
    ["17", "0.00"],
  ]);
  expect(period).toMatchObject({
    days_with_data: 6,
    rooms_sold: 8,
    occupancy_percent: 13.3,
    room_revenue: usd("1000.00"),
    adr: usd("125.00"),
    revpar: usd("16.67"),
  });
});

test("a stay of any length counts once on each of its nights", async () => {
  for (const [date, amount] of [
    ["2026-04-01", "111.00"],
    ["2026-04-02", "111.00"],
    ["2026-04-15", "110.00"],
    ["2026-11-30", "100.00"],
  ]) {
    expect((await report(date)).room_revenue, date).toEqual(usd(amount));
  }
});

test("an empty night is zero, and what is not known is null", async () => {
  expect(await report("2026-03-18")).toMatchObject({ rooms_sold: 0, adr: null, revpar: usd("0.00") });
  expect(await report("2026-03-20")).toMatchObject({ rooms_sold: 1, room_revenue: null, adr: null });
  for (const date of ["2026-03-11", "2026-12-02"]) {
    expect(await report(date)).toMatchObject({
      basis: null,
      rooms_sold: null,
      occupancy_percent: null,
      room_revenue: null,
      summary: expect.stringMatching(/^No data/),
    });
  }
});

test("the PMS's statistics come before the bookings, day by day", async () => {
  const day = { property: "beach", rooms_sold: 7, room_revenue: "1000.00" };
  await group.load("room_stats", [
    { ...day, date: "2026-05-02", rooms_available: 9, food_beverage: "250.50" },
    { ...day, date: "2026-05-03" },
  ]);

  const { series } = await report("2026-05-03", { days: 3 });

  expect(series).toMatchObject([
    { basis: "bookings", rooms_sold: 1 },
    {
      basis: "pms_statistics",
      occupancy_percent: 77.8,
      adr: usd("142.86"),
      revpar: usd("111.11"),
      food_beverage_revenue: usd("250.50"),
    },
    { basis: "pms_statistics", occupancy_percent: 70, food_beverage_revenue: null },
  ]);
});

test("without a room count there is no occupancy or RevPAR", async () => {
  await group.api("POST", "/properties", {
    id: "inn",
    name: "Inn",
    time_zone: "Asia/Tokyo",
    currency: "JPY",
  });
  await group.addBookings([
    stay("YEN", "2026-03-14", "2026-03-17", { property: "inn", rate: "", total: "10000" }),
  ]);

  expect(await report("2026-03-14", { property: "inn" })).toMatchObject({
    adr: { amount: "3334", currency: "JPY" },
    occupancy_percent: null,
    revpar: null,
  });
});

test("more than 31 days are refused", async () => {
  expect(await finance.refusal("get_daily_report", { property: "beach", days: 32 })).toMatch(/^invalid.*31/);
});
