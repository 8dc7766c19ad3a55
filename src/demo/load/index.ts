import { z } from "zod";
import type { Cells } from "../../engine/importing/records.ts";
import { type Administration, asOperator } from "../../engine/pipeline/operation.ts";
import type { Services } from "../../engine/services.ts";
import { createKey } from "../../features/access/operations/keys.ts";
import { addPerson, enablePerson } from "../../features/access/operations/people.ts";
import { People } from "../../features/access/store/people.ts";
import { createGroup, updateGroup } from "../../features/hotels/operations/groups.ts";
import { hotelsOf, updateProperty } from "../../features/hotels/operations/hotels.ts";
import { localTime } from "../../kernel/dates.ts";
import { sha256 } from "../../kernel/hashing.ts";
import { conflict } from "../../kernel/refusal.ts";
import { TOOL_ROLES, type ToolRole } from "../../kernel/roles.ts";
import { validate } from "../../kernel/validate.ts";
import { demoActivities } from "../activities.ts";
import { demoBookings } from "../bookings.ts";
import { COASTAL, DEMO_GROUPS, type DemoGroup, KEY_HOLDERS } from "../groups.ts";
import { demoAllotments, demoCoupons, demoMembers } from "../stock.ts";
import { demoJourneys, demoWeather } from "../travel.ts";
import { fillFinance } from "./finance.ts";
import { addDemoReservations } from "./reservations.ts";
import { load } from "./rows.ts";

export type DemoKeys = Partial<Record<ToolRole, string>>;

const request = z.strictObject({ keys: z.partialRecord(z.enum(TOOL_ROLES), z.string()).default({}) });

/** Loads whatever of the demo is missing, and gives a working key for each role. */
export async function loadDemo(services: Services, args: unknown): Promise<{ keys: DemoKeys }> {
  const kept = validate(request, args).keys;
  for (const demo of DEMO_GROUPS) await fill(await findOrCreateGroup(services, demo), demo);
  const admin = await asOperator(services, COASTAL.id);
  const keys: DemoKeys = {};
  for (const role of TOOL_ROLES) {
    const key = kept[role];
    keys[role] = key !== undefined && (await stillWorks(admin, role, key)) ? key : await newKey(admin, role);
  }
  return { keys };
}

async function findOrCreateGroup(services: Services, demo: DemoGroup): Promise<Administration> {
  const { id, name, guestEmail } = demo;
  if (!(await services.directory.group(id))) await createGroup(services, { id, name }, { guestEmail });
  const admin = await asOperator(services, id);
  if (!admin.group.isDemo)
    throw conflict`A real group is named ${id}, so the demo cannot load. Use --no-demo.`;
  return admin;
}

/** Each part ends with an import, whose feed is dated only once it is all in. */
export async function fill(admin: Administration, demo: DemoGroup): Promise<void> {
  if (!(await hasImported(admin, "bookings"))) await fillHotels(admin, demo);
  if (!(await hasImported(admin, "allotments"))) await fillStock(admin, demo);
  await fillFinance(admin);
}

async function hasImported({ services, group }: Administration, kind: string): Promise<boolean> {
  const hotels = hotelsOf(services.database(group.groupId));
  const dates = await Promise.all((await hotels.all()).map((hotel) => hotels.asOf(hotel, kind)));
  return dates.some((asOf) => asOf !== null);
}

/** Each step can be repeated. Dates count from the group's first day, so a second try gives the same rows. */
async function fillHotels(admin: Administration, { hotels, people, guestEmail }: DemoGroup): Promise<void> {
  await load(admin, "properties", hotels);
  for (const person of people) {
    if (person.role !== "admin" || admin.services.settings.DEPLOYMENT !== "demo")
      await addPerson(admin, person);
  }
  if (guestEmail !== null) await updateGroup(admin, { public_endpoint: true });
  const activities = hotels.flatMap((hotel) => demoActivities(hotel.property));
  await load(admin, "activities", activities);
  const bookings = hotels.flatMap((hotel) =>
    demoBookings(hotel.property, localTime(admin.group.createdAt, hotel.time_zone).date),
  );
  await load(admin, "bookings", bookings);
}

/** Dates count from today, since the hotels may be from a start long ago. */
async function fillStock(admin: Administration, demo: DemoGroup): Promise<void> {
  const now = new Date().toISOString();
  const atEachHotel = (rowsOf: (property: string, today: string, now: string) => Cells[]): Cells[] =>
    demo.hotels.flatMap((hotel) => rowsOf(hotel.property, localTime(now, hotel.time_zone).date, now));
  for (const property of demo.payOnArrival) await updateProperty(admin, property, { pay_on_arrival: true });
  await load(admin, "journeys", atEachHotel(demoJourneys));
  await load(admin, "weather", atEachHotel(demoWeather));
  await load(admin, "coupons", atEachHotel(demoCoupons));
  await load(admin, "members", demoMembers(demo));
  await addDemoReservations(
    admin,
    demo.hotels.map((hotel) => hotel.property),
  );
  await load(admin, "allotments", atEachHotel(demoAllotments));
}

async function stillWorks(
  { services, group }: Administration,
  role: ToolRole,
  key: string,
): Promise<boolean> {
  const standing = await services.directory.standingBySecret(sha256(key));
  if (standing?.group.groupId !== group.groupId || standing.grant?.role !== role) return false;
  // Disabling a person revokes their keys, and the demo's own keys never expire.
  return standing.credential.revokedAt === null && standing.credential.expiresAt === null;
}

async function newKey(admin: Administration, role: ToolRole): Promise<string> {
  const { email } = KEY_HOLDERS[role];
  const holder = await new People(admin.services.database(admin.group.groupId)).byEmail(email);
  // Someone who tried out "person disable" must still be able to start the server.
  if (holder?.disabledAt) await enablePerson(admin, { email });
  return (await createKey(admin, { role, email, label: "Demo" })).key;
}
