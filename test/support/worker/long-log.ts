import { env } from "cloudflare:workers";
import { chainRecord } from "../../../src/engine/audit/record.ts";

/** Appends made-up records through the triggers, and gives them. */
export async function lengthen(group, size, factsAt = () => ({})) {
  let head = (await group.records()).at(-1);
  const draft = { hotel_group_id: group.id, role: "system", subject: "s", tool: "filler", args_sha256: "a" };
  const records = [];
  while (head.seq < size) {
    const facts = { status: "ok", detail: "done", ...factsAt(head.seq + 1) };
    head = chainRecord({ ...draft, ...facts }, head, head.at);
    records.push(head);
  }
  const columns = [...new Set(records.flatMap(Object.keys))];
  const values = columns.map((name) => `value ->> '${name}'`);
  const insert = env.DB.prepare(`INSERT INTO audit_log (${columns}) SELECT ${values} FROM json_each(?)`);
  for (let at = 0; at < records.length; at += 2000) {
    await insert.bind(JSON.stringify(records.slice(at, at + 2000))).run();
  }
  return records;
}
