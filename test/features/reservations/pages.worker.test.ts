import { expect, test } from "vitest";
import { addDays, HOUR_MS } from "../../../src/kernel/dates.ts";
import { advanceClock } from "../../support/worker/clock.ts";
import { atConsole } from "../../support/worker/console.ts";
import { newGroup } from "../../support/worker/group.ts";

const SOON = addDays(new Date().toISOString().slice(0, 10), 10);
const KING = { property: "beach", date: SOON, room_type: "King", rooms: 2, rate: 200, capacity: 2 };

test("the page follows a room from free to held, oversold and lapsed", async () => {
  const group = await newGroup();
  await group.load("allotments", [KING, { ...KING, date: addDays(SOON, 1), rooms: 1 }]);
  const desk = await atConsole(group, "front_desk");
  const shown = async () => (await desk.get(`allotments?from=${SOON}`)).text;
  expect((await desk.get("allotments")).text).toContain("2 left 0 of 2 sold");

  const guest = await group.as("guest");
  const stay = { property: "beach", check_in: SOON, check_out: addDays(SOON, 2) };
  const [{ offer_id }] = (await guest.call("search_hotels", stay)).offers;
  await guest.call("create_booking", { offer_id, traveler_name: "Ada Okafor" });
  expect(await shown()).toContain("King 1 left 1 of 2 sold Sold out 1 of 1 sold –");

  await group.load("allotments", [{ ...KING, rooms: 0 }]);
  expect(await shown()).toContain("King 1 oversold 1 of 0 sold");

  advanceClock(HOUR_MS);
  expect(await shown()).toContain("King Closed 0 of 0 sold 1 left 0 of 1 sold");
});

test("it shows each night's cancellation terms", async () => {
  const group = await newGroup();
  await group.load("allotments", [
    { ...KING, refundable: "yes", free_cancellation_days: 3 },
    { ...KING, date: addDays(SOON, 1), refundable: "no", free_cancellation_days: "" },
  ]);
  const { text } = await (await atConsole(group, "front_desk")).get(`allotments?from=${SOON}`);
  expect(text).toContain("Free to cancel 3 days ahead 2 left 0 of 2 sold Not refundable");
});

test("it shows four weeks of one's own hotels, to the desk and managers only", async () => {
  const group = await newGroup();
  const atLodge = (room_type, days) => ({ ...KING, property: "lodge", room_type, date: addDays(SOON, days) });
  await group.load("allotments", [KING, atLodge("<b>Loft</b>", 27), atLodge("Cabin", 28)]);
  const manager = await atConsole(group, "manager", { properties: ["lodge"] });

  const { html } = await manager.get(`allotments?from=${SOON}`);
  expect(html).toContain("&lt;b&gt;Loft");
  expect(html).not.toMatch(/Cabin|King|Beach Hotel/);
  expect((await manager.get("allotments?from=2020-01-01")).text).toContain("No rooms set aside");
  expect((await manager.get("allotments?from=soon")).text).toContain("YYYY-MM-DD");
  expect((await manager.get("allotments?property=beach")).status).toBe(404);
  expect((await (await atConsole(group, "finance")).get("allotments")).status).toBe(403);
});
