import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { MAX_CHUNK_ROWS } from "../../../src/engine/importing/chunks.ts";
import { UPLOAD_LIMITS } from "../../../src/engine/importing/files/file.ts";
import { bytesOf, openFile } from "../../../src/engine/importing/files/open.ts";
import { asOperator } from "../../../src/engine/pipeline/operation.ts";
import { importSheet } from "../../../src/features/imports/operations/imports.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { newGroup } from "../../support/worker/group.ts";

const QUERIES_A_REQUEST = 1000;

/** Without the ledger's, which runs in invocations of its own. */
async function queriesFor(rows) {
  let queries = 0;
  const prepare = (sql) => {
    queries += 1;
    return env.DB.prepare(sql);
  };
  const services = servicesOf({ ...env, DB: { prepare, batch: (all) => env.DB.batch(all) } });
  const requester = { ...(await asOperator(services, (await newGroup()).id)), sendKey: "form" };
  const lines = Array.from({ length: rows }, (_, n) => `B${n},R${n},Ada Okafor,2026-03-14,2026-03-17`);
  const text = ["booking_id,reference,guest_name,check_in,check_out", ...lines].join("\n");
  const file = await openFile(bytesOf(new TextEncoder().encode(text)), UPLOAD_LIMITS);
  const report = await importSheet(requester, "bookings", file, { property: "beach", complete: true });
  expect(report.created).toBe(rows);
  return queries;
}

test("the largest upload stays within one request's queries", async () => {
  const one = await queriesFor(1);
  const perChunk = (await queriesFor(MAX_CHUNK_ROWS + 1)) - one;
  // Wide rows fill a chunk early.
  const chunks = (1.3 * UPLOAD_LIMITS.rows) / MAX_CHUNK_ROWS;
  expect(perChunk).toBeGreaterThan(0);
  expect(one + perChunk * chunks).toBeLessThan(QUERIES_A_REQUEST);
});
