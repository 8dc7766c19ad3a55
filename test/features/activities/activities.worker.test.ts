import { expect, test } from "vitest";
import { newGroup } from "../../support/worker/group.ts";

const group = await newGroup();
const activities = [
  { name: "Club", min_age: 4, max_age: 12, price: "12.50" },
  { name: "Gone", last_date: "2020-08-31" },
  { name: "Rum", min_age: 21, days: "fri sat" },
  { name: "Whales", first_date: "2040-06-01", last_date: "2040-08-31" },
  { name: "Skiing", property: "lodge" },
];
await group.load(
  "activities",
  activities.map((activity) => ({
    activity_id: activity.name.toLowerCase(),
    property: "beach",
    ...activity,
  })),
);
const guest = await group.as("guest");

const list = (args) => guest.call("list_activities", { property: "beach", ...args });

test.each([
  [{}, "Club Rum Whales"],
  [{ age: 3 }, "Whales"],
  [{ age: 4 }, "Club Whales"],
  [{ age: 12 }, "Club Whales"],
  [{ age: 13 }, "Whales"],
  [{ age: 21 }, "Rum Whales"],
  [{ date: "2040-05-31" }, "Club"],
  [{ date: "2040-06-01" }, "Club Rum Whales"],
  [{ date: "2040-08-31", age: 30 }, "Rum Whales"],
  [{ date: "2040-09-01" }, "Club Rum"],
])("%j lists %s", async (filter, names) => {
  expect((await list(filter)).activities.map(({ name }) => name).join(" ")).toBe(names);
});

test("pages follow the names, and a price is in the hotel's currency", async () => {
  const first = await list({ limit: 2 });
  expect(first.activities[0].price).toEqual({ amount: "12.50", currency: "USD" });
  expect(await list({ cursor: first.next_cursor })).toMatchObject({
    activities: [{ name: "Whales", price: null }],
    next_cursor: null,
    total_count: 3,
    as_of: expect.any(String),
  });
});
