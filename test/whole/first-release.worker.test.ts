// first-release.json is one group's rows, exactly as the first release wrote them. It is never regenerated.
import { applyD1Migrations } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { Sequencer } from "../../src/engine/ledger/sequencer.ts";
import { callTool } from "../../src/engine/pipeline/call.ts";
import { asOperator, perform } from "../../src/engine/pipeline/operation.ts";
import { callerOf } from "../../src/features/access/callers.ts";
import { markUsed } from "../../src/features/access/store/credentials.ts";
import { standingBySecret } from "../../src/features/access/store/directory.ts";
import { archiveLog } from "../../src/features/oversight/operations/archive.ts";
import { servicesOf } from "../../src/wiring.ts";
import { tables } from "../fixtures/first-release.json";

const FIRST_MIGRATIONS = ["0000_schema.sql", "0001_rules.sql"];

test("a database of the first release opens whole, verifies, and takes new records", async () => {
  const DB = env.FIRST_RELEASE_DB;
  await applyD1Migrations(
    DB,
    env.TEST_MIGRATIONS.filter(({ name }) => FIRST_MIGRATIONS.includes(name)),
  );
  const insert = (table, row) =>
    DB.prepare(
      `INSERT INTO ${table} ("${Object.keys(row).join('", "')}") VALUES (${Object.keys(row).fill("?")})`,
    ).bind(...Object.values(row));
  await DB.batch(Object.entries(tables).flatMap(([table, rows]) => rows.map((row) => insert(table, row))));

  await applyD1Migrations(DB, env.TEST_MIGRATIONS);
  for (const [table, rows] of Object.entries(tables)) {
    expect((await DB.prepare(`SELECT * FROM ${table}`).all()).results, table).toMatchObject(rows);
  }

  const opened = servicesOf({ ...env, DB });
  const ledger = new Sequencer(opened.database("first"), markUsed);
  const services = { ...opened, commit: (entry) => ledger.commit(entry) };
  const call = async (role, name, args) => {
    const { secret_hash } = tables.credentials.find((key) => key.role === role);
    const caller = callerOf(await standingBySecret(services.directory, secret_hash), services.settings);
    return (await callTool(services, { caller, name, args })).result;
  };
  expect((await call("manager", "list_bookings", { query: "zoe" })).bookings).toMatchObject([
    { booking_id: "B-1", guest_name: "Zoë Okafor", room: "214" },
  ]);
  expect((await call("finance", "list_requests", {})).requests.map(({ kind }) => kind).sort()).toEqual([
    "credit",
    "invoice_hold",
  ]);
  expect((await call("finance", "check_room_charges", { property: "inn", date: "2026-03-14" })).status).toBe(
    "pass",
  );
  expect(await call("auditor", "get_audit_log", {})).toMatchObject({
    chain_intact: true,
    verified_through_seq: tables.audit_log.length + 3,
  });

  const signing = { ...services, settings: { ...services.settings, AUDIT_SIGNING_KEY: "a".repeat(64) } };
  const archived = await perform(await asOperator(signing, "first"), archiveLog, { keep: 0 });
  expect(archived.archived_through).toBe(tables.audit_log.length + 4);
  expect(await DB.prepare("SELECT count(*) AS left FROM audit_log").first("left")).toBe(1);
  const { records, chain_intact } = await call("auditor", "get_audit_log", { limit: 100 });
  expect(chain_intact).toBe(true);
  expect(records.slice(5).map(({ hash }) => hash)).toEqual(
    tables.audit_log.map(({ hash }) => hash).reverse(),
  );
});
