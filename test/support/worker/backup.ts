import { env } from "cloudflare:workers";
import { getTableName } from "drizzle-orm";
import { restoreBackup } from "../../../src/cli/backup/put-back.ts";
import { takeBackup } from "../../../src/cli/backup/take.ts";
import { allOf } from "../../../src/engine/feature.ts";
import { FEATURES } from "../../../src/features.ts";
import { behindTheTriggers } from "./database.ts";
import { admin } from "./http.ts";

const PASSPHRASE = "correct horse battery staple";

/** The operator's API, with something happening before each request. */
const apiWith = (before = async () => {}) => ({
  async request(method, path, body) {
    await before(path, body);
    return admin(method, path, body);
  },
});

export async function backUp(group, before) {
  const lines = [];
  const held = [];
  const spool = {
    clear: async () => held.splice(0),
    add: async (more) => held.push(...more),
    lines: () => held,
  };
  const writeLine = async (line) => lines.push(line);
  await takeBackup({ api: apiWith(before), group: group.id, passphrase: PASSPHRASE, spool, writeLine });
  return lines;
}

export const restore = (lines, before) => restoreBackup(apiWith(before), () => lines, PASSPHRASE);

/** Leaves the installation without the group, though its ledger object still remembers the old head. */
export async function lose({ id }) {
  await behindTheTriggers("DELETE FROM audit_log WHERE hotel_group_id = ?", id);
  await behindTheTriggers("DELETE FROM audit_segments WHERE hotel_group_id = ?", id);
  for (const name of allOf(FEATURES, "tables").map(getTableName))
    await env.DB.prepare(`DELETE FROM ${name} WHERE hotel_group_id = ?`).bind(id).run();
}
