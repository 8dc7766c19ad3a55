import { expect, test } from "vitest";
import { advanceClock } from "../support/worker/clock.ts";
import { newGroup } from "../support/worker/group.ts";
import { LIST_TOOLS, postMcp, send, tryAdmin } from "../support/worker/http.ts";

const HEADER = "property,booking_id,guest_name,check_in,check_out";
const stay = (id, hotel = "beach") => `${hotel},${id},Guest ${id},2026-03-14,2026-03-17`;
const fileOf = (...rows) => [HEADER, ...rows].join("\n");
const chunkOf = (row) => {
  const texts = row.split(",");
  const cells = Object.fromEntries(HEADER.split(",").map((name, index) => [name, texts[index]]));
  return { rows: [{ row: 2, cells }] };
};
const BEACH = "property,name,time_zone,currency\nbeach,Beach Resort,Europe/Lisbon,USD";

function holding(key, group) {
  return async (method, path, body) => {
    const response = await send(`/admin/v1/groups/${group.id}${path}`, {
      method,
      headers: { Authorization: `Bearer ${key}` },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    return { status: response.status, body: await response.json() };
  };
}

async function withImportKey(options = {}) {
  const group = await newGroup();
  const { id, key } = await group.api("POST", "/keys", {
    role: "importer",
    email: "it@example.com",
    ...options,
  });
  return { group, id, key, call: holding(key, group) };
}

const bookingIds = async (group) =>
  (await group.api("GET", "/exports/bookings")).bookings.map(({ booking_id }) => booking_id);

test("an import key imports, and each step is recorded under its credential", async () => {
  const { group, id, key, call } = await withImportKey();

  expect(key).toMatch(/^hmcp_importer_/);
  expect((await call("POST", "/imports/bookings", fileOf(stay("B1")))).body).toMatchObject({ created: 1 });
  const records = (await group.records()).filter(({ credential }) => credential === id);
  expect(records.map(({ role, tool, status }) => `${role} ${tool} ${status}`)).toEqual([
    "importer import.start ok",
    "importer import.chunk ok",
    "importer import.chunk ok",
    "importer import.finish ok",
  ]);
  expect((await group.api("GET", "/keys")).keys).toMatchObject([{ id, role: "importer" }]);
  expect((await group.api("GET", "/people")).people).toMatchObject([{ grants: [] }]);
});

test("it reaches nothing else", async () => {
  const { group, id, key, call } = await withImportKey();
  const other = await newGroup();
  const headers = { Authorization: `Bearer ${key}` };

  expect((await call("GET", "/properties")).body.properties).toEqual([
    { id: "beach", currency: "USD", time_zone: "America/New_York" },
    { id: "lodge", currency: "EUR", time_zone: "Europe/Lisbon" },
  ]);
  for (const path of ["/exports/bookings", "/keys", "/people", "/audit", "/webhook"])
    expect((await call("GET", path)).status, path).toBe(403);
  for (const path of ["/keys", `/keys/${id}/rotate`, "/properties", "/people", "/invitations"])
    expect((await call("POST", path, {})).status, path).toBe(403);
  expect((await holding(key, other)("POST", "/imports/bookings", fileOf(stay("B1")))).status).toBe(403);
  expect(await bookingIds(other)).toEqual([]);
  expect((await send("/admin/v1/groups", { headers })).status).toBe(403);
  expect((await postMcp(LIST_TOOLS, { key })).status).toBe(401);
  expect((await send(`/console/${group.id}/data`, { headers })).headers.get("Location")).toMatch(
    /^\/sign-in/,
  );
});

test("no other key imports, and nobody can be granted the role", async () => {
  const group = await newGroup();
  const email = "it@example.com";
  const { key } = await group.api("POST", "/keys", { role: "manager", email });
  const post = async (path, body) => (await tryAdmin("POST", `/groups/${group.id}${path}`, body)).body;

  expect((await holding(key, group)("POST", "/imports/bookings", fileOf(stay("B1")))).status).toBe(401);
  expect(await post("/people", { email, role: "importer" })).toMatchObject({ error: { code: "invalid" } });
  expect((await post("/keys", { email, role: "importer", read_only: true })).error.message).toMatch(
    /no tools/,
  );
});

test("a key for one hotel changes nothing at another", async () => {
  const { group, call } = await withImportKey({ properties: ["lodge"] });

  expect((await call("GET", "/properties")).body.properties).toEqual([
    { id: "lodge", currency: "EUR", time_zone: "Europe/Lisbon" },
  ]);
  const upload = await call(
    "POST",
    "/imports/bookings?skip_invalid",
    fileOf(stay("B1"), stay("L1", "lodge")),
  );
  expect(upload.body).toMatchObject({ created: 1, rejected: [{ row: 2 }] });
  expect((await call("POST", "/imports/bookings/chunks", chunkOf(stay("B2")))).body.rejected).toHaveLength(1);
  expect((await call("POST", "/imports/bookings/finish", { properties: ["beach"] })).status).toBe(403);
  expect((await call("POST", "/imports/properties", BEACH)).status).toBe(403);
  expect(await bookingIds(group)).toEqual(["L1"]);
});

test("an upload that changes a hotel runs to its end", async () => {
  const { call } = await withImportKey();
  expect(await call("POST", "/imports/properties", BEACH)).toMatchObject({
    status: 200,
    body: { updated: 1 },
  });
});

test("rotating, revoking and disabling its person each stop it from the next request", async () => {
  const { group, id, call } = await withImportKey();
  const rotated = await group.api("POST", `/keys/${id}/rotate`);
  const statusOf = async ({ key }) => (await holding(key, group)("GET", "/properties")).status;

  expect((await call("GET", "/properties")).status).toBe(401);
  expect(await statusOf(rotated)).toBe(200);
  await group.api("POST", `/keys/${rotated.id}/revoke`);
  expect(await statusOf(rotated)).toBe(401);
  const third = await group.api("POST", "/keys", { role: "importer", email: "it@example.com" });
  await group.api("POST", "/people/disable", { email: "it@example.com" });
  expect(await statusOf(third)).toBe(401);
});

test("it expires", async () => {
  const { call } = await withImportKey({ expires: new Date(Date.now() + 60_000).toISOString() });
  expect((await call("GET", "/properties")).status).toBe(200);
  advanceClock(61_000);
  expect((await call("GET", "/properties")).status).toBe(401);
});

test("calls are answered part-way through an import, and as_of moves only when a run completes", async () => {
  const { group, call } = await withImportKey();
  await call("POST", "/imports/bookings", fileOf(stay("B0")));
  const desk = await group.as("front_desk");
  const asOf = async (booking_id) => (await desk.call("lookup_booking", { booking_id })).as_of;
  const before = await asOf("B0");
  advanceClock(60_000);

  const [, during] = await Promise.all([
    call("POST", "/imports/bookings/chunks", chunkOf(stay("B1"))),
    asOf("B0"),
  ]);
  expect([during, await asOf("B1")]).toEqual([before, before]);

  const again = await call("POST", "/imports/bookings", fileOf(stay("B1"), stay("B2")));
  expect(again.body).toMatchObject({ created: 1, unchanged: 1 });
  expect(Date.parse(await asOf("B2"))).toBeGreaterThan(Date.parse(before));
});
