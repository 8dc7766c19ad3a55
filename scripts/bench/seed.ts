import { stringify } from "csv-stringify/sync";
import { groupPath } from "../../src/cli/api.ts";
import { MAX_CALLS_PER_MINUTE } from "../../src/kernel/limits.ts";
import type { Role } from "../../src/kernel/roles.ts";
import type { Runtime } from "./runtime.ts";
import { BOOKING_COUNT, GROUP, HOTEL, STAY, sampleBooking } from "./sample.ts";

/** Loads the sample through the operator's API, and gives the plain server its log. */
export async function seed({ admin, miniflare }: Runtime): Promise<void> {
  const bookings = Array.from({ length: BOOKING_COUNT }, (_, turn) => ({ ...STAY, ...sampleBooking(turn) }));
  await admin.request("POST", "/groups", { id: GROUP, name: "Benchmark" });
  await admin.request("POST", groupPath(GROUP, "properties"), HOTEL);
  await admin.request("POST", groupPath(GROUP, "imports", "bookings"), stringify(bookings, { header: true }));

  const database = await miniflare.getD1Database("DB", "plain");
  await database.exec("CREATE TABLE plain_log (id INTEGER PRIMARY KEY, at TEXT, tool TEXT, arguments TEXT)");
}

/** A person and a key for each caller, with a rate limit that is checked and never reached. */
export async function createKeys(
  { admin }: Runtime,
  role: Role,
  count: number,
  group = GROUP,
): Promise<string[]> {
  const keys: string[] = [];
  for (let caller = 0; caller < count; caller++) {
    const rights = { role, email: `${role}-${caller}@example.com`, rate_limit: MAX_CALLS_PER_MINUTE };
    const { key } = await admin.request<{ key: string }>("POST", groupPath(group, "keys"), rights);
    keys.push(key);
  }
  return keys;
}
