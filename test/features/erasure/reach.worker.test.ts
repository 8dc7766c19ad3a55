import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { kindNamed } from "../../../src/engine/importing/define.ts";
import { planRows } from "../../../src/features/imports/index.ts";
import { FEATURES } from "../../../src/features.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { checkout, usd } from "../../support/worker/checkout.ts";
import { atConsole, formOn } from "../../support/worker/console.ts";
import { everythingStored } from "../../support/worker/database.ts";
import { newGroup } from "../../support/worker/group.ts";
import { ringUntil } from "../../support/worker/outbox.ts";
import { FOUR_PROBLEMS, newFinanceGroup, newStory, property } from "../../support/worker/story.ts";

const ADA = { email: "ada@example.com" };
const STAY = { property, booking_id: "B1" };

test("payment references go and stay apart, and what was paid still adds up", {
  tags: ["slow"],
}, async () => {
  const { group, desk, book } = await checkout();
  const ben = { traveler_name: "Ben Roy", traveler_email: "ben@example.com" };
  const paid = { "Okafor 1": await book(), "Ada Okafor": await book(ben), "OKAFOR ADA": await book(ben) };
  for (const [reference, booking_id] of Object.entries(paid))
    await desk.call("pay_booking", { booking_id, method: "recorded", reference });

  await group.api("POST", "/erase", ADA);

  expect(await everythingStored(group.id)).not.toMatch(/okafor/i);
  for (const booking_id of Object.values(paid))
    expect(await desk.call("get_booking", { booking_id })).toMatchObject({ paid: usd("100.05") });
});

test("the morning checks find the same when every folio line is an erased guest's", {
  tags: ["slow"],
}, async () => {
  const group = await newStory();
  await group.addBookings([STAY]);
  // All that the checks read is moved into the description.
  await env.DB.prepare(
    `UPDATE postings SET booking_id = 'B1', code = NULL, reference = NULL, check_number = NULL,
     description = 'Okafor ' || coalesce('check ' || check_number, '') || ' ' || coalesce(reference, '') || ' ' || coalesce(description, '')
     WHERE hotel_group_id = ?`,
  )
    .bind(group.id)
    .run();
  expect(await group.morning()).toEqual(FOUR_PROBLEMS);

  await group.api("POST", "/erase", ADA);

  expect(await everythingStored(group.id)).not.toMatch(/okafor/i);
  expect(await group.morning()).toEqual(FOUR_PROBLEMS);
});

test("a copilot conversation is closed at once and then emptied, and a new one can start", async () => {
  const group = await newFinanceGroup();
  await group.addBookings([STAY]);
  const browser = await atConsole(group, "finance");
  const start = () => browser.post("finance/copilot", { property, date: "2026-03-14" });
  const { path } = await start();
  await browser.post(`${path}/questions`, { question: "What does Ada Okafor owe?" });
  const object = env.CONVERSATIONS.getByName(`${group.id} ${path.split("/").at(-1)}`);
  const held = () => runInDurableObject(object, (_, { storage }) => JSON.stringify([...storage.kv.list()]));
  await group.api("POST", "/erase", { ...ADA, dry_run: true });
  expect(await held()).toContain("Okafor");

  await group.api("POST", "/erase", ADA);

  expect((await browser.get(path)).status).toBe(404);
  await ringUntil(group, async () => expect(await everythingStored(group.id)).not.toContain("is_erased"));
  expect(await held()).not.toContain("Okafor");
  expect([(await browser.get(path)).status, (await start()).status]).toEqual([404, 200]);
});

test("a new line that was planned before the erasure loses, and a guest who is back keeps their notes", async () => {
  const group = await newGroup({ bookings: [{ booking_id: "B1" }] });
  const services = servicesOf(env);
  const cells = {
    property: "beach",
    date: "2026-03-14",
    line_id: "1",
    amount: "5",
    description: "Ada Okafor",
  };
  const hotels = new Map([["beach", { currency: "USD", timeZone: "UTC" }]]);
  const { changes, tally } = await planRows(
    services.database(group.id),
    kindNamed(FEATURES, "bank_lines"),
    [{ row: 1, cells }],
    hotels,
  );
  expect(tally.created).toBe(1);
  await group.api("POST", "/erase", ADA);

  const record = {
    hotel_group_id: group.id,
    role: "operator",
    subject: "test",
    tool: "test",
    args_sha256: "",
    status: "ok",
    detail: "done",
  };
  expect(await services.commit({ record, changes })).toMatchObject({ outcome: "raced" });
  expect(await everythingStored(group.id)).not.toContain("Okafor");

  await group.addBookings([{ booking_id: "B9", notes: "Ada Okafor likes tea" }]);
  expect(await everythingStored(group.id)).toContain("Ada Okafor likes tea");
});

test("a namesake keeps their name on their own booking, its travelers and its requests", async () => {
  const { group, desk, book } = await checkout();
  const booking_id = await book({ traveler_email: "other@example.com" });
  const notes = "Ada Okafor is allergic to nuts. Not ada@example.com";
  await group.addBookings([{ booking_id: "B2", guest_email: "other@example.com", notes }]);
  await desk.call("issue_credit_request", { booking_id: "B2", amount: 1, reason: "Ada Okafor was woken" });

  await group.api("POST", "/erase", ADA);

  const traveler = env.DB.prepare("SELECT name FROM travelers WHERE hotel_group_id = ? AND booking_id = ?");
  expect.soft(await traveler.bind(group.id, booking_id).first("name")).toBe("Ada Okafor");
  const stored = await everythingStored(group.id);
  for (const kept of ["Ada Okafor is allergic to nuts. Not [erased]", "Ada Okafor was woken"])
    expect(stored.includes(kept), kept).toBe(true);
});

test.each([
  ["Jose Garcia", "JOSÉ GARCÍA"],
  ["An Nguyen", "An Nguyễn"],
])("%s, booked without accents, goes from a text that has them", async (guest_name, description) => {
  const group = await newGroup({ bookings: [{ booking_id: "B1", guest_name }] });
  await group.load("bank_lines", [{ property: "beach", date: "2026-03-14", amount: 5, description }]);

  expect(await group.api("POST", "/erase", ADA)).toMatchObject({ mentions: 1 });
  expect(await everythingStored(group.id)).not.toContain(description);
});

test("only an admin erases in the console, after a preview that changes nothing", async () => {
  const group = await newGroup({ bookings: [{ booking_id: "B1" }] });
  const [admin, manager] = [await atConsole(group, "admin"), await atConsole(group, "manager")];
  expect((await manager.post("admin/privacy/erase", ADA)).status).toBe(403);
  const unknown = await admin.post("admin/privacy/guest", { form: "guest", booking: "B7" });
  expect(unknown.text).toContain("There is no booking B7");
  expect(unknown.html).toContain('value="B7"');

  const preview = await admin.post("admin/privacy/guest", ADA);
  expect(preview.text).toContain("beach/B1");
  expect(await everythingStored(group.id)).toContain("Okafor");

  const { action, fields } = formOn(preview, "erase");
  expect((await admin.post(action, fields)).text).toContain("The guest is erased. Bookings: 1.");
  expect(await everythingStored(group.id)).not.toMatch(/okafor|ada@/i);
});

test("the Privacy page finds a booking typed in lower case, and refuses in the words of its form", async () => {
  const group = await newGroup({ bookings: ["BR-1", "BR-2", "br-2"].map((booking_id) => ({ booking_id })) });
  const admin = await atConsole(group, "admin");
  const preview = async (fields) =>
    (await admin.post("admin/privacy/guest", { form: "guest", ...fields })).text;

  expect(await preview({ booking: "br-1" })).toContain("beach/BR-1");
  expect((await preview({ booking: "br-2" })).match(/beach\/br-2/gi)).toEqual(["beach/br-2"]);
  expect(await preview({})).toContain("Give either an email or a booking id.");
  expect(await preview({ ...ADA, property: "beach" })).toContain("A hotel id goes only with a booking id.");
});
