import { env } from "cloudflare:workers";

/** Every row that the database holds for a group, as one text. */
export async function everythingStored(groupId) {
  const { results: tables } = await env.DB.prepare(
    "SELECT name FROM sqlite_master WHERE type = 'table' AND sql LIKE '%hotel_group_id%'",
  ).all();
  const reads = tables.map(({ name }) =>
    env.DB.prepare(`SELECT * FROM ${name} WHERE hotel_group_id = ?`).bind(groupId),
  );
  return JSON.stringify((await env.DB.batch(reads)).map(({ results }) => results));
}

export async function requestsOf(groupId) {
  const query = env.DB.prepare("SELECT * FROM requests WHERE hotel_group_id = ?").bind(groupId);
  return (await query.all()).results;
}

/** Puts a request into a status that no core tool leads to. */
export function setRequestStatus(groupId, requestId, status, note = null) {
  return env.DB.prepare(
    "UPDATE requests SET status = ?, note = ? WHERE hotel_group_id = ? AND request_id = ?",
  )
    .bind(status, note, groupId, requestId)
    .run();
}

/** Runs a statement as the database's owner could: with the audit triggers off, and back on in the same transaction. */
export async function behindTheTriggers(statement, ...values) {
  const { results: triggers } = await env.DB.prepare(
    "SELECT name, sql FROM sqlite_master WHERE type = 'trigger' AND tbl_name IN ('audit_log', 'audit_segments')",
  ).all();
  await env.DB.batch([
    ...triggers.map(({ name }) => env.DB.prepare(`DROP TRIGGER ${name}`)),
    env.DB.prepare(statement).bind(...values),
    ...triggers.map(({ sql }) => env.DB.prepare(sql)),
  ]);
}

/** While `work` runs, the database refuses this group's inserts into a table that meet the condition. */
export async function whileInsertsFail({ groupId, table, when = "TRUE" }, work) {
  const name = `fault_${crypto.randomUUID().replaceAll("-", "")}`;
  await env.DB.prepare(
    `CREATE TRIGGER ${name} BEFORE INSERT ON ${table} WHEN NEW.hotel_group_id = '${groupId}' AND ${when}
     BEGIN SELECT RAISE(ABORT, 'the disk is full'); END`,
  ).run();
  try {
    return await work();
  } finally {
    await env.DB.prepare(`DROP TRIGGER ${name}`).run();
  }
}
