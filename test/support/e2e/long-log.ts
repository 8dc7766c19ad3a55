import { globSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { stateFolder } from "../../../src/cli/state.ts";
import { chainRecord } from "../../../src/engine/audit/record.ts";

/** Writes to the database's file as its owner could. Only for a server that nothing else is using. */
export function behindTheServer({ state }, work) {
  const files = globSync(join(stateFolder(state).data, "v3/d1/*/*.sqlite"));
  using database = new DatabaseSync(
    files.find((file) => !file.endsWith("metadata.sqlite")),
    { timeout: 5000 },
  );
  database.exec("BEGIN IMMEDIATE");
  work(database);
  database.exec("COMMIT");
}

export function lengthen(database, group, size) {
  const draft = { hotel_group_id: group, role: "system", subject: "s", tool: "filler", args_sha256: "a" };
  let head = database
    .prepare("SELECT * FROM audit_log WHERE hotel_group_id = ? ORDER BY seq DESC")
    .get(group);
  while (head.seq < size) {
    head = chainRecord({ ...draft, status: "ok", detail: "done" }, head, head.at);
    const columns = Object.keys(head);
    database
      .prepare(`INSERT INTO audit_log (${columns}) VALUES (${columns.map((name) => `:${name}`)})`)
      .run(head);
  }
}

export function editRecord(database, group, seq) {
  const triggers = database
    .prepare("SELECT name, sql FROM sqlite_master WHERE type = 'trigger' AND tbl_name = 'audit_log'")
    .all();
  for (const { name } of triggers) database.exec(`DROP TRIGGER ${name}`);
  database
    .prepare("UPDATE audit_log SET role = 'guest' WHERE hotel_group_id = ? AND seq = ?")
    .run(group, seq);
  for (const { sql } of triggers) database.exec(sql);
}
