import { env } from "cloudflare:workers";
import { getTableName } from "drizzle-orm";
import { expect, test } from "vitest";
import { ChainVerifier } from "../../../src/engine/audit/verifier.ts";
import { allOf } from "../../../src/engine/feature.ts";
import { startRestore } from "../../../src/features/backup/restore.ts";
import { MAX_CHANGED_ROWS } from "../../../src/features/backup/store/reading.ts";
import { copiedTables } from "../../../src/features/backup/store/tables.ts";
import { FEATURES } from "../../../src/features.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { backUp, lose, restore } from "../../support/worker/backup.ts";
import { newGroup } from "../../support/worker/group.ts";
import { admin, LIST_TOOLS, postMcp, tryAdmin } from "../../support/worker/http.ts";

const WEBHOOK = "https://hooks.example.com/secret-path";
const DECLARED = allOf(FEATURES, "tables").map(getTableName);
const COPIED = copiedTables({ features: FEATURES });

const query = async (sql, ...values) =>
  (
    await env.DB.prepare(sql)
      .bind(...values)
      .all()
  ).results;
const rowsOf = (table, { id }) => query(`SELECT * FROM ${table} WHERE hotel_group_id = ?`, id);

async function tablesOf(group) {
  const tables = {};
  for (const name of DECLARED) tables[name] = await rowsOf(name, group);
  return tables;
}

const smallGroup = () => newGroup({ bookings: [{ booking_id: "B-1" }] });
const credit = (desk) =>
  desk.call("issue_credit_request", { booking_id: "B-1", amount: "20.00", reason: "Noise" });
const statusWith = async (key) => (await postMcp(LIST_TOOLS, { key })).status;

test("a backup accounts for every table and column of the database", async () => {
  const tables = await query(`SELECT name FROM sqlite_master WHERE type = 'table'
    AND name NOT GLOB 'sqlite_*' AND name NOT GLOB '_cf_*' AND name <> 'd1_migrations'`);
  expect(DECLARED.toSorted(), "list it in its feature's manifest").toEqual(
    tables.map(({ name }) => name).sort(),
  );
  for (const { name, columns, key } of COPIED) {
    const stored = await query(`PRAGMA table_info(${name})`);
    expect(columns.toSorted()).toEqual(stored.map((column) => column.name).sort());
    expect(key[0], name).toBe("hotel_group_id");
  }
});

test("a restored group is the same table by table, but for its credentials", async () => {
  const group = await newGroup({
    bookings: [
      { booking_id: "B-1", notes: 'Quiet room\n"Zoë" 🛏' },
      { booking_id: "007", guest_name: "Gone Person", guest_email: "gone@example.com" },
    ],
  });
  await credit(await group.as("front_desk"));
  await group.api("POST", "/invitations", { email: (await group.as("finance")).email });
  await group.api("PUT", "/webhook", { url: WEBHOOK, format: "slack" });
  await query(
    "INSERT INTO guest_links VALUES (?, 'L', ?, 'beach', 'B-1', 'P', '2026', '2999', NULL)",
    group.id,
    group.id,
  );
  await query(
    "UPDATE bookings SET erased_at = '2026' WHERE hotel_group_id = ? AND booking_id = '007'",
    group.id,
  );
  const { key } = await group.api("POST", "/keys", { role: "manager", email: "m@example.com" });
  expect(await statusWith(key)).not.toBe(401);
  const before = await tablesOf(group);

  const lines = await backUp(group);
  for (const secret of [before.hotel_groups[0].hash_key, WEBHOOK]) expect(lines.join()).not.toContain(secret);
  await lose(group);
  const { record } = await restore(lines);

  const after = await tablesOf(group);
  const ended = (column) => (row) => ({ ...row, [column]: expect.any(String) });
  expect(before.invitations).toHaveLength(1);
  expect(after).toEqual({
    ...before,
    hotel_groups: before.hotel_groups.map((row) => ({ ...row, access_version: row.access_version + 1 })),
    credentials: before.credentials.map(ended("revoked_at")),
    guest_links: before.guest_links.map(ended("ended_at")),
    invitations: [],
    imports: [],
    import_steps: [],
    audit_log: [
      ...before.audit_log,
      expect.objectContaining({ tool: "backup" }),
      expect.objectContaining({ tool: "restore", ...record }),
    ],
  });
  expect(await statusWith(key)).toBe(401);
  await credit(await group.as("front_desk"));
  const chain = new ChainVerifier();
  for (const each of await group.records()) chain.add(each);
  expect(chain.fault).toBeNull();
});

test("what changes between pages is in the backup, as of one audit record", { tags: ["slow"] }, async () => {
  const bookings = Array.from({ length: 2001 }, (_, at) => ({ booking_id: `B-${at}` }));
  const group = await newGroup({ bookings });
  const desk = await group.as("front_desk");
  const { email } = await group.as("manager");
  let atCut = null;
  const lines = await backUp(group, async (path, body) => {
    if (body?.table === "bookings" && body.after) {
      await group.addBookings([{ booking_id: "A-new" }, { booking_id: "B-0", guest_name: "Renamed Guest" }]);
      await group.api("POST", "/people/revoke", { email, role: "manager" });
      await credit(desk);
    }
    if (path.endsWith("/cut")) atCut = await tablesOf(group);
    if (path.endsWith("/records")) await group.addBookings([{ booking_id: "Too-late" }]);
  });
  expect(await rowsOf("backup_changes", group)).toEqual([]);
  expect(atCut.bookings).toHaveLength(2002);
  expect(lines.filter((line) => /"B-0".*Ada Okafor/.test(line))).toEqual([]);

  await lose(group);
  await restore(lines);
  const after = await tablesOf(group);
  for (const name of ["bookings", "booking_terms", "grants", "requests", "feeds"]) {
    expect(after[name], name).toEqual(atCut[name]);
  }
  expect(after.audit_log.slice(0, -1)).toEqual(atCut.audit_log);
});

test("a backup gives up, and says why, when too much keeps changing", { tags: ["slow"] }, async () => {
  const group = await smallGroup();
  const flood = `WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < ${MAX_CHANGED_ROWS})
    INSERT INTO retries SELECT ?, hex(randomblob(8)), '', '', '' FROM n`;
  const attempt = backUp(group, async (path) => {
    if (!path.endsWith("/cut")) return;
    await query(flood, group.id);
    await query("DELETE FROM retries WHERE hotel_group_id = ?", group.id);
  });
  await expect(attempt).rejects.toThrow("Too many rows changed during each of 3 tries");
});

test("a backup that a later one has replaced fails, and leaves the later one open", {
  tags: ["slow"],
}, async () => {
  const group = await smallGroup();
  const attempt = backUp(group, (path) => path.endsWith("/cut") && group.api("POST", "/backups"));
  await expect(attempt).rejects.toThrow("took its place");
  expect(await rowsOf("backup_runs", group)).toHaveLength(1);
});

test("a restore that was cut off leaves the group unusable, and completes when run again", {
  tags: ["slow"],
}, async () => {
  const group = await smallGroup();
  const { key } = await group.api("POST", "/keys", { role: "manager", email: "m@example.com" });
  const other = await backUp(group);
  const lines = await backUp(group);
  await lose(group);
  const cutOff = restore(lines, (path) => path.endsWith("/finish") && Promise.reject(new Error("cut off")));
  await expect(cutOff).rejects.toThrow("cut off");

  const log = await rowsOf("audit_log", group);
  expect(await statusWith(key)).toBe(401);
  expect((await tryAdmin("GET", `/groups/${group.id}/keys`)).status).toBe(404);
  expect((await tryAdmin("POST", "/groups", { id: group.id, name: "New" })).status).toBe(409);
  await expect(restore(other)).rejects.toThrow("Run it again with that file");
  const loseARow = (path) =>
    path.endsWith("/finish") && query("DELETE FROM bookings WHERE hotel_group_id = ?", group.id);
  await expect(restore(lines, loseARow)).rejects.toThrow("was not opened");
  expect(await rowsOf("audit_log", group)).toEqual(log);

  const sendTwice = (path, body) => path.endsWith("/finish") && admin("POST", path, body);
  expect(await restore(lines, sendTwice)).toMatchObject({ resumed: true, record: { seq: log.length + 1 } });
  expect(await rowsOf("bookings", group)).toHaveLength(1);
});

test("a restore is refused over a group that exists, from a later release, and on a demo deployment", {
  tags: ["slow"],
}, async () => {
  const group = await smallGroup();
  const lines = await backUp(group);
  const before = await tablesOf(group);
  await expect(restore(lines)).rejects.toThrow("already has the group");
  const manifest = JSON.parse(lines[0]);
  const rows = [{ ...before.bookings[0], booking_id: "B-2" }];
  expect((await tryAdmin("POST", "/restore/rows", { ...manifest, table: "bookings", rows })).status).toBe(
    409,
  );
  expect(await tablesOf(group)).toEqual(before);

  const later = await tryAdmin("POST", "/restore/start", { ...manifest, columns: { bookings: ["pets"] } });
  expect(later.body.error.message).toContain("Upgrade the server");
  const demo = { ...env, DEPLOYMENT: "demo", PUBLIC_URL: "https://demo.example.com" };
  await expect(startRestore(servicesOf(demo), manifest)).rejects.toThrow("takes no restores");
});
