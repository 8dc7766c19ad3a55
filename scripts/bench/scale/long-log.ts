import { appendFileSync, writeFileSync } from "node:fs";
import { type AuditRecord, chainRecord, type RecordDraft } from "../../../src/engine/audit/record.ts";
import { sha256 } from "../../../src/kernel/hashing.ts";
import { type Runtime, startRuntime } from "../runtime.ts";
import { GROUP, HOTEL } from "../sample.ts";
import { createKeys, seed } from "../seed.ts";
import { callTool } from "../wire.ts";
import { scratchFile } from "./files.ts";

export interface LongLog {
  readonly runtime: Runtime;
  readonly url: URL;
  readonly deskKey: string;
  readonly auditorKey: string;
  /** The log as JSON Lines. */
  readonly file: string;
  readonly size: number;
}

const RECORDS_PER_INSERT = 2000;
const RECORDS_PER_BOOKING = 10;
/** This many bookings are being worked on at any time, so one booking's records are spread out. */
const OPEN_BOOKINGS = 50;
const SUBJECTS = Array.from({ length: 40 }, (_, person) => sha256(`person ${person}`));

export function bookingAt(seq: number): string {
  return `LB-${Math.floor(seq / (OPEN_BOOKINGS * RECORDS_PER_BOOKING))}-${seq % OPEN_BOOKINGS}`;
}

export function subjectAt(seq: number): string {
  return SUBJECTS[seq % SUBJECTS.length] as string;
}

/** Runs `work` on a server of its own, whose log has `size` records and has been through the hourly job. */
export async function withLog<Result>(
  size: number,
  work: (log: LongLog) => Promise<Result>,
): Promise<Result> {
  console.error(`Writing and indexing ${size} records…`);
  const runtime = await startRuntime();
  try {
    await seed(runtime);
    const [deskKey = ""] = await createKeys(runtime, "front_desk", 1);
    const [auditorKey = ""] = await createKeys(runtime, "auditor", 1);
    const log = {
      runtime,
      url: runtime.urls.governed,
      deskKey,
      auditorKey,
      size,
      file: await extend(runtime, size),
    };
    await catchUp(runtime, log);
    return await work(log);
  } finally {
    await runtime.stop();
  }
}

/** Appends straight to the database. Its triggers refuse any record that is not the next link. */
async function extend({ miniflare }: Runtime, size: number): Promise<string> {
  const database = await miniflare.getD1Database("DB", "plain");
  const { results } = await database.prepare("SELECT * FROM audit_log ORDER BY seq").all();
  const columns = Object.keys(results[0] ?? {});
  const append = `INSERT INTO audit_log (${columns.map((name) => `"${name}"`).join()})
    SELECT ${columns.map((name) => `value ->> '${name}'`).join()} FROM json_each(?)`;
  const file = scratchFile(`log-${size}.jsonl`);
  const withoutNulls = (_: string, value: unknown): unknown => value ?? undefined;
  writeFileSync(file, results.map((row: unknown) => `${JSON.stringify(row, withoutNulls)}\n`).join(""));

  let head = results.at(-1) as unknown as AuditRecord;
  while (head.seq < size) {
    const lines: string[] = [];
    while (head.seq < size && lines.length < RECORDS_PER_INSERT) {
      head = chainRecord(lookupAt(head.seq + 1), head, head.at);
      lines.push(JSON.stringify(head));
    }
    await database.prepare(append).bind(`[${lines.join()}]`).run();
    appendFileSync(file, `${lines.join("\n")}\n`);
  }
  return file;
}

function lookupAt(seq: number): RecordDraft {
  return {
    hotel_group_id: GROUP,
    role: "front_desk",
    subject: subjectAt(seq),
    credential: `KEY-${subjectAt(seq).slice(0, 12)}`,
    tool: "lookup_booking",
    // Different in each record, or the archive would pack better than a real log does.
    args_sha256: sha256(String(seq)),
    status: "ok",
    detail: "done",
    property: HOTEL.id,
    booking: bookingAt(seq),
  };
}

async function catchUp({ miniflare }: Runtime, { url, auditorKey }: LongLog): Promise<void> {
  const worker = await miniflare.getWorker("governed");
  for (;;) {
    await worker.scheduled({ cron: "0 * * * *" });
    const { structuredContent: state } = await callTool<{
      chain_intact: boolean;
      unverified_records: number;
    }>(url, auditorKey, "get_audit_log", { limit: 1 });
    if (!state.chain_intact) throw new Error("The generated log does not verify.");
    if (state.unverified_records === 0) return;
  }
}
