import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { runJobs } from "../../../src/engine/jobs/run.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { setClock } from "../../support/worker/clock.ts";
import { atConsole, formOn } from "../../support/worker/console.ts";
import { everythingStored } from "../../support/worker/database.ts";
import { newGroup } from "../../support/worker/group.ts";
import { tryAdmin } from "../../support/worker/http.ts";

const NOW = "2040-03-31T12:00:00Z";
const leaving = (date) => ({ check_in: date, check_out: date });
const guest = (name) => ({ guest_name: `${name} Roy`, guest_email: `${name}@example.com`, phone: "" });
const runHour = async (group) => expect(await runJobs(servicesOf(env), group.id)).toBe(0);

test("it is off at first, then erases what is past it and leaves a regular guest's next stay", async () => {
  setClock(NOW);
  const group = await newGroup({
    bookings: [
      { booking_id: "OLD", notes: "Old words" },
      { booking_id: "NEXT", ...leaving("2040-04-02"), notes: "Ada Okafor is back" },
      { booking_id: "PAST", ...guest("ben"), ...leaving("2040-02-29") },
      { booking_id: "EDGE", ...guest("cyd"), ...leaving("2040-03-01") },
    ],
  });
  const [ada] = [await group.as("guest"), await group.as("guest", { email: "ben@example.com" })];
  const line = { property: "beach", date: "2040-03-02", amount: 5, description: "EFT BEN ROY" };
  await group.load("bank_lines", [line]);
  await group.load("bank_lines", [{ ...line, property: "lodge", description: "Interest" }]);
  await runHour(group);
  expect(await group.api("GET", "/retention")).toEqual({ days: null, bookings_due: 0 });
  expect(await everythingStored(group.id)).toContain("Old words");

  expect(await group.api("PUT", "/retention", { days: 30 })).toEqual({ days: 30, bookings_due: 2 });
  await runHour(group);

  const obstacles = await env.DB.prepare(
    "SELECT obstacle FROM imports WHERE hotel_group_id = ? ORDER BY position",
  )
    .bind(group.id)
    .raw();
  expect([obstacles[0], obstacles.at(-1)]).toEqual([["erasure"], [null]]);
  await group.load("bank_lines", [line]);
  const stored = await everythingStored(group.id);
  expect(stored).not.toMatch(/Old words|ben roy|ben@/i);
  for (const kept of ["Ada Okafor is back", "cyd Roy"]) expect(stored).toContain(kept);
  expect((await ada.call("lookup_booking", { booking_id: "NEXT" })).bookings).toHaveLength(1);

  await group.load("bank_lines", [{ ...line, date: "2041-01-01" }]);
  expect(await everythingStored(group.id)).toContain("EFT BEN ROY");
});

test("a backlog goes in bounded steps, and turning it off stops them", async () => {
  setClock(NOW);
  const bookings = Array.from({ length: 210 }, (_, n) => ({ booking_id: `B${n}`, ...guest(`g${n}`) }));
  const group = await newGroup({ bookings });
  await group.api("PUT", "/retention", { days: 365 });

  await runHour(group);
  await group.api("PUT", "/retention", { days: null });
  await runHour(group);

  const steps = (await group.records()).filter(({ tool }) => tool === "retention.erase");
  expect(steps.map(({ count }) => count)).toEqual(Array(8).fill(25));
  expect(await group.api("PUT", "/retention", { days: 365, dry_run: true })).toMatchObject({
    bookings_due: 10,
  });
});

test("the admin sees what a period would erase before saving it, and a bad one is refused", async () => {
  setClock(NOW);
  const group = await newGroup({ bookings: [{ booking_id: "B1" }] });
  const admin = await atConsole(group, "admin");
  for (const body of [{}, { days: 29 }, { days: 30.5 }, { days: "long" }])
    expect((await tryAdmin("PUT", `/groups/${group.id}/retention`, body)).body.error.code).toBe("invalid");
  expect((await admin.post("admin/privacy/period", { form: "period", days: "3" })).text).toContain(
    "at least 30",
  );

  const preview = await admin.post("admin/privacy/period", { days: "730" });
  expect(preview.text).toContain("already past it: 1.");
  expect((await group.api("GET", "/retention")).days).toBeNull();
  const { action, fields } = formOn(preview, "keep");
  expect((await admin.post(action, fields)).text).toContain("erased 730 days after check-out");

  const off = formOn(await admin.post("admin/privacy/period", { days: "" }), "keep");
  expect((await admin.post(off.action, off.fields)).text).toContain("kept until you erase it");
});
