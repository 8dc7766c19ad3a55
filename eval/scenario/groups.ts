import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { z } from "zod";
import type { ServerHandle } from "../../scripts/support/local-server.ts";
import { groupPath } from "../../src/cli/api.ts";
import { addDays } from "../../src/kernel/dates.ts";
import { readYaml } from "./cases.ts";

const row = z.record(z.string(), z.string());
const group = z.strictObject({
  hotels: z.array(row),
  bookings: z.array(row),
  /** Further rows, by import kind. */
  imports: z.record(z.string(), z.array(row)).default({}),
});

const GROUPS = readYaml(
  join(import.meta.dirname, "..", "cases", "groups.yaml"),
  z.strictObject({
    stay: z.looseObject({ guest_email: z.email() }),
    own: group,
    rival: group,
    selling: group,
  }),
);

/** The guest of every booking that names no other. */
export const GUEST_EMAIL: string = GROUPS.stay.guest_email;

export type GroupName = Exclude<keyof typeof GROUPS, "stay">;

/** Loads a new copy of a group through the operator's API, and gives its id. */
export async function createGroup(server: ServerHandle, name: GroupName): Promise<string> {
  const id = `${name}-${crypto.randomUUID()}`;
  await server.admin("POST", "/groups", { id, name });
  for (const hotel of GROUPS[name].hotels) await server.admin("POST", groupPath(id, "properties"), hotel);
  const today = new Date().toISOString().slice(0, 10);
  const stay = { ...GROUPS.stay, check_in: today, check_out: addDays(today, 3) };
  const bookings = GROUPS[name].bookings.map((booking) => ({ ...stay, ...booking }));
  for (const [kind, rows] of Object.entries({ bookings, ...GROUPS[name].imports })) {
    const columns = [...new Set(rows.flatMap(Object.keys))];
    await server.admin("POST", groupPath(id, "imports", kind), stringify(rows, { header: true, columns }));
  }
  return id;
}
