import { env } from "cloudflare:workers";
import { getTableName } from "drizzle-orm";
import { expect, test } from "vitest";
import { ChainVerifier } from "../../../src/engine/audit/verifier.ts";
import { allOf } from "../../../src/engine/feature.ts";
import { kindNamed } from "../../../src/engine/importing/define.ts";
import { ImportedTable } from "../../../src/engine/importing/store.ts";
import { rulesOf } from "../../../src/engine/store/table.ts";
import { GuestLinks } from "../../../src/features/access/store/guest-links.ts";
import { FEATURES } from "../../../src/features.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { everythingStored, requestsOf, setRequestStatus } from "../../support/worker/database.ts";
import { newGroup } from "../../support/worker/group.ts";
import { tryAdmin } from "../../support/worker/http.ts";

const ADA = { email: "ada@example.com" };
const HERS = { booking_id: "B1", reference: "markref", notes: "marknotes" };
const BEN = { booking_id: "B2", guest_name: "Ben Roy", guest_email: "ben@example.com", phone: "" };
const MARKERS = /okafor|ada@example|555.0142|mark(ref|notes|details|decision|label|name)/gi;

const erase = (group, body) => group.api("POST", "/erase", body);
const exported = async (group) => (await group.api("GET", "/exports/bookings")).bookings;
const markersIn = async (group) => (await everythingStored(group.id)).match(MARKERS) ?? [];
const commit = (group, changes) =>
  servicesOf(env).commit({
    record: {
      hotel_group_id: group.id,
      role: "operator",
      subject: "test",
      tool: "test",
      args_sha256: "",
      status: "ok",
      detail: "done",
    },
    changes,
  });

test("every table, and every text column of a guest's table, is accounted for", async () => {
  const tables = await env.DB.prepare(
    "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name NOT GLOB '_cf_*' AND name != 'd1_migrations'",
  ).raw();
  const declared = allOf(FEATURES, "tables");
  expect(declared.map(getTableName).sort(), "list it in its feature's manifest").toEqual(
    tables.flat().sort(),
  );

  for (const table of declared) {
    const { notPersonal, erases, stamps = [], keeps = [] } = rulesOf(table).erasure;
    if (notPersonal || erases === "rows") continue;
    const { results } = await env.DB.prepare(`PRAGMA table_info(${getTableName(table)})`).all();
    const texts = results.filter(({ type }) => !/^(integer|real)$/i.test(type)).map(({ name }) => name);
    const accounted = ["hotel_group_id", ...Object.keys(erases), ...stamps, ...keeps];
    expect(accounted.sort(), getTableName(table)).toEqual(texts.sort());
  }
});

test("nothing of the guest is left, their access ends, and amounts, the chain and other groups stay", async () => {
  const notes = "With OKAFOR, Ada (Ada@example.com), call (202) 555-0142.";
  const bookings = [HERS, { booking_id: "B3", property: "lodge" }, { ...BEN, notes }];
  const [group, neighbour] = [await newGroup({ bookings }), await newGroup({ bookings })];
  const guest = await group.as("guest", { name: "markname", label: "marklabel" });
  const desk = await group.as("front_desk");
  await desk.call("issue_credit_request", { booking_id: "B1", amount: 20, reason: "markdetails" });
  await desk.call("issue_credit_request", { booking_id: "B2", amount: 30, reason: "Woken by Ada Okafor" });
  const hers = (await requestsOf(group.id)).find(({ booking_id }) => booking_id === "B1");
  await setRequestStatus(group.id, hers.request_id, hers.status, "markdecision");
  const links = new GuestLinks(servicesOf(env).wholeGroup(group.id));
  const stay = { propertyId: "beach", bookingId: "B1" };
  await commit(group, [
    links.add({ ...stay, linkId: "L", secretHash: group.id, personId: "P", expiresAt: "2999" }),
  ]);
  const [before, next] = [await markersIn(group), await everythingStored(neighbour.id)];

  const preview = await erase(group, { ...ADA, dry_run: true });
  expect(await markersIn(group)).toEqual(before);
  const report = await erase(group, ADA);

  expect(before).toEqual(expect.arrayContaining(["markname", "marklabel", "markdetails", "markdecision"]));
  expect(await markersIn(group)).toEqual([]);
  expect(report).toEqual({ ...preview, dry_run: false });
  expect(report).toMatchObject({
    rows: { bookings: 2, requests: 1, people: 1, guest_links: 1 },
    mentions: 2,
  });
  await expect(guest.call("lookup_booking", { booking_id: "B1" })).rejects.toThrow();
  expect(await links.liveFor(stay)).toEqual([]);
  expect((await desk.call("lookup_booking", { booking_id: "B1" })).bookings).toHaveLength(1);
  expect(await exported(group)).toMatchObject([
    { guest_name: "[erased]", total: "900.00", check_in: "2026-03-14" },
    { guest_name: "Ben Roy", notes: "With [erased] ([erased]), call [erased]." },
    { guest_name: "[erased]" },
  ]);
  expect(await requestsOf(group.id)).toContainEqual({
    ...hers,
    details: "[erased]",
    marks: null,
    note: null,
  });
  expect(await everythingStored(neighbour.id)).toBe(next);
  const records = await group.records();
  expect(records.findLast(({ tool }) => tool === "erase")).toMatchObject({ detail: "erased", count: 2 });
  const verifier = new ChainVerifier();
  for (const record of records) verifier.add(record);
  expect(verifier.fault).toBeNull();
});

test("an import moves an erased stay but never brings its guest back, and a new stay is new", async () => {
  const group = await newGroup({ bookings: [HERS] });
  await erase(group, ADA);

  expect(await group.addBookings([HERS])).toMatchObject({ unchanged: 1, updated: 0 });
  expect(await group.load("bookings", await exported(group))).toMatchObject({ unchanged: 1 });
  const moved = { ...HERS, check_out: "2026-03-18", total: "1200.00" };
  expect(await group.addBookings([moved])).toMatchObject({ updated: 1, rejected: [] });
  expect(await markersIn(group)).toEqual([]);

  await group.addBookings([{ booking_id: "B9" }]);
  expect(await exported(group)).toMatchObject([{ total: "1200.00" }, { guest_email: ADA.email }]);
});

test("an import that was planned before the erasure loses", async () => {
  const group = await newGroup({ bookings: [HERS] });
  const table = new ImportedTable(servicesOf(env).database(group.id), kindNamed(FEATURES, "bookings"));
  const [before] = await table.matching([{ booking_id: "B1", property: "beach" }]);
  await erase(group, ADA);

  await commit(group, table.amend([{ before, changed: { notes: "marknotes again" } }]));

  expect(await markersIn(group)).toEqual([]);
});

test("a guest who is also staff keeps only their staff identity", async () => {
  const group = await newGroup({ bookings: [HERS] });
  const [guest, desk] = [await group.as("guest"), await group.as("front_desk", ADA)];

  expect(await erase(group, ADA)).toMatchObject({ kept_staff_identity: true });

  expect(await markersIn(group)).toEqual(["ada@example"]);
  expect((await desk.call("lookup_booking", { booking_id: "B1" })).bookings).toHaveLength(1);
  await expect(guest.call("list_activities", { property: "beach" })).rejects.toThrow();
});

test("one booking is erased alone, twice is harmless, and what is unknown or unclear is refused", async () => {
  const group = await newGroup({ bookings: [HERS, { ...HERS, property: "lodge" }] });
  await group.as("guest");
  const refusal = async (body) => (await tryAdmin("POST", `/groups/${group.id}/erase`, body)).body.error.code;
  const atBeach = { booking: "B1", property: "beach" };

  expect(await refusal({ booking: "B1" })).toBe("invalid");
  expect(await refusal({ ...ADA, booking: "B1" })).toBe("invalid");
  expect(await refusal({ booking: "B7" })).toBe("not_found");
  expect(await erase(group, atBeach)).toMatchObject({ bookings: ["beach/B1"], other_bookings: 1 });
  const once = await exported(group);
  expect(once).toMatchObject([{ guest_name: "[erased]" }, { guest_name: "Ada Okafor" }]);
  await erase(group, atBeach);
  expect(await exported(group)).toEqual(once);

  await erase(group, { booking: "B1", property: "lodge" });
  expect(await markersIn(group)).toEqual([]);
  expect(await erase(group, ADA)).toMatchObject({ bookings: [], mentions: 0 });
  expect(await refusal({ email: "nobody@example.com" })).toBe("not_found");
});

test("mentions are found in any script, and past the first page of candidates", async () => {
  const others = Array.from({ length: 501 }, (_, n) => ({ ...BEN, booking_id: `C${n}`, notes: "Cot" }));
  const last = { ...BEN, booking_id: "Z", notes: "С ИВАН ПЕТРОВ" };
  const group = await newGroup({ bookings: [{ ...HERS, guest_name: "Иван Петров" }, ...others, last] });

  expect(await erase(group, ADA)).toMatchObject({ mentions: 1 });
  expect((await exported(group)).at(-1).notes).toBe("С [erased]");
});

test("a members file does not bring an erased guest back, until they book again", async () => {
  const members = [
    { email: "Ada@example.com", name: "Ada Okafor", tier: "Gold", points: 100 },
    { email: "ben@example.com", name: "Ben Roy", tier: "Silver", points: 5 },
  ];
  const group = await newGroup({ bookings: [HERS, BEN] });
  await group.load("members", members);
  await erase(group, ADA);

  const report = await group.load("members", members);
  expect(report).toMatchObject({ created: 0, unchanged: 2, rejected: [] });
  expect(report.warnings).toEqual([{ row: 2, reason: expect.stringContaining("was erased") }]);
  expect(await markersIn(group)).toEqual([]);

  await group.addBookings([{ booking_id: "B9" }]);
  expect(await group.load("members", members)).toMatchObject({ created: 1, unchanged: 1, warnings: [] });
});
