import { expect, test } from "vitest";
import { atConsole } from "../../support/worker/console.ts";
import { newGroup } from "../../support/worker/group.ts";

const INN = { id: "inn", name: "Inn", time_zone: "UTC", currency: "USD" };

/** Each marked field's name, with what it holds and the words beside it. */
function marked({ html }) {
  const found = html.matchAll(/ name="([^"]*)" value="([^"]*)"[^>]*><small class="problem">([^<]*)/g);
  return Object.fromEntries([...found].map(([, name, ...rest]) => [name, rest]));
}

test("each problem stands beside its field, with what was typed", async () => {
  const admin = await atConsole(await newGroup(), "admin");
  const limits = (typed) => admin.post("admin/hotels/beach/limits", { form: "limits", ...typed });
  const refused = await limits({ desk_booking_limit: "fifty", desk_daily_limit: "-1" });
  expect(refused.status).toBe(400);
  expect(refused.text).toContain("Correct the 2 marked fields");
  expect(marked(refused)).toEqual({
    desk_booking_limit: ["fifty", "Write a number, such as 75 or 1250.50."],
    desk_daily_limit: ["-1", "Write at least 0."],
  });
  expect(marked(await limits({ manager_daily_limit: "9.999" }))).toEqual({
    manager_daily_limit: ["9.999", "9.999 has more decimals than USD, which has 2."],
  });
  expect(marked(await admin.post("admin/hotels", { ...INN, id: "beach" }))).toEqual({
    id: ["beach", "The hotel beach already exists."],
  });
  const webhook = await admin.post("admin/settings/webhook", {
    form: "webhook",
    url: "chat",
    format: "slack",
  });
  expect(marked(webhook)).toEqual({ url: ["chat", "Give the whole address, starting with https://."] });
});

test("a problem with no field on the page is said at the top", async () => {
  const admin = await atConsole(await newGroup(), "admin");
  const refused = await admin.post("admin/hotels", { ...INN, day_cutoff: "late" });
  expect(refused.text).toContain("Day cutoff: Write the time as HH:MM.");
});

test("commas and stray spaces are understood, and limits that contradict each other are warned of", async () => {
  const group = await newGroup({ hotels: [] });
  const admin = await atConsole(group, "admin");
  const added = await admin.post("admin/hotels", {
    ...INN,
    id: " inn ",
    time_zone: "UTC ",
    currency: " usd",
  });
  expect(added.text).toContain("Added Inn");
  expect(added.text).not.toMatch(/never be reached|than a manager/);
  const saved = await admin.post("admin/hotels/inn/limits", { desk_booking_limit: " 1 075,50 " });
  expect((await group.api("GET", "/properties")).properties).toMatchObject([
    { id: "inn", desk_booking_limit: "1075.50" },
  ]);
  expect(saved.text).toMatch(/above its limit per day.*more on a booking than a manager/);
});

test("a hotel is removed only while nothing uses it", async () => {
  const group = await newGroup({ bookings: [{ booking_id: "B-1" }] });
  const other = await newGroup({ bookings: [{ booking_id: "B-1", property: "lodge" }] });
  const admin = await atConsole(group, "admin");
  const clerk = { email: "dee@example.com", role: "front_desk" };
  await group.api("POST", "/people", { ...clerk, properties: ["beach", "lodge"] });
  const remove = (hotel) => admin.post(`admin/hotels/${hotel}/remove`);
  expect(await remove("beach")).toMatchObject({
    status: 409,
    text: expect.stringMatching(/still has: bookings/),
  });
  expect(await remove("lodge")).toMatchObject({
    status: 409,
    text: expect.stringMatching(/still has: grants\./),
  });

  await group.api("POST", "/people", { ...clerk, properties: ["beach"] });
  expect((await remove("lodge")).text).toContain("Removed Lodge");
  expect((await group.api("GET", "/properties")).properties).toMatchObject([{ id: "beach" }]);
  expect((await other.api("GET", "/properties")).properties).toHaveLength(2);
  expect((await group.records()).findLast(({ tool }) => tool === "property.remove")).toMatchObject({
    property: "lodge",
    status: "ok",
  });
});
