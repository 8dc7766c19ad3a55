import { env } from "cloudflare:workers";
import { COASTAL } from "../../../src/demo/groups.ts";
import { fill } from "../../../src/demo/load/index.ts";
import { asOperator } from "../../../src/engine/pipeline/operation.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { newGroup } from "./group.ts";

/** A search must give these in full, as it does an id. */
const SOUGHT_BY_VALUE = ["journeys.origin", "journeys.destination"];

/**
 * A group filled by the demo's own loader, so that every tool's example works in it. Each free text then
 * gets a marker that says where it is from: "Feather-free pillows. (marker-a beach-resort BR-1043 bookings.notes)".
 */
export async function newMarkedGroup(id) {
  const group = await newGroup({ id, hotels: [] });
  await fill(await asOperator(servicesOf(env), id), COASTAL);
  // So that a note is a marker that only a manager may see.
  await group.api("PATCH", "/properties/mountain-lodge", { desk_sees_notes: false });
  await env.DB.batch((await textColumns()).map((column) => stamp(column, id)));
  const query = "SELECT booking_id, property_id, guest_email FROM bookings WHERE hotel_group_id = ?";
  return { ...group, bookings: (await env.DB.prepare(query).bind(id).all()).results };
}

/** Read from the database, so that a later table is stamped without being named here. */
async function textColumns() {
  const { results: tables } = await env.DB.prepare(
    "SELECT name FROM sqlite_master WHERE type = 'table' AND sql LIKE '%hotel_group_id%' AND name != 'audit_log'",
  ).all();
  const layouts = await env.DB.batch(tables.map(({ name }) => env.DB.prepare(`PRAGMA table_info(${name})`)));
  return layouts.flatMap(({ results: columns }, index) => {
    const siblings = columns.map(({ name }) => name);
    return columns
      .filter(({ type, pk }) => type.toLowerCase() === "text" && pk === 0)
      .filter(({ name }) => !SOUGHT_BY_VALUE.includes(`${tables[index].name}.${name}`))
      .map(({ name }) => ({ table: tables[index].name, name, siblings }));
  });
}

/** Ids, dates and statuses hold no space, and are left as they are. */
function stamp({ table, name, siblings }, groupId) {
  const owners = ["hotel_group_id", "property_id", "booking_id"].filter((owner) => siblings.includes(owner));
  const origin = owners.map((owner) => `coalesce(${owner} || ' ', '')`).join(" || ");
  return env.DB.prepare(
    `UPDATE ${table} SET "${name}" = "${name}" || ' (' || ${origin} || '${table}.${name})'
     WHERE hotel_group_id = ? AND "${name}" LIKE '% %' AND NOT json_valid("${name}")`,
  ).bind(groupId);
}
