import { z } from "zod";
import type { Cells } from "../../engine/importing/records.ts";
import {
  asOperator,
  defineOperation,
  OPERATOR,
  perform,
  type Requester,
} from "../../engine/pipeline/operation.ts";
import type { Services } from "../../engine/services.ts";
import { addPerson, createKey, enablePerson, People, standingBySecret } from "../../features/access/index.ts";
import {
  changeProperty,
  createGroup,
  hotelsOf,
  updateGroup,
  updateProperty,
} from "../../features/hotels/index.ts";
import { localTime } from "../../kernel/dates.ts";
import { sha256 } from "../../kernel/hashing.ts";
import { conflict } from "../../kernel/refusal.ts";
import { TOOL_ROLES, type ToolRole } from "../../kernel/roles.ts";
import { demoActivities } from "../activities.ts";
import { demoBookings, demoFolio } from "../bookings.ts";
import { COASTAL, DEMO_GROUPS, type DemoGroup, KEY_HOLDERS } from "../groups.ts";
import { demoAllotments, demoCoupons, demoMembers } from "../stock.ts";
import { demoJourneys, demoWeather } from "../travel.ts";
import { fillFinance } from "./finance.ts";
import { addDemoReservations } from "./reservations.ts";
import { load } from "./rows.ts";

export type DemoKeys = Partial<Record<ToolRole, string>>;

export const demoRequest = z.strictObject({
  keys: z.partialRecord(z.enum(TOOL_ROLES), z.string()).default({}),
});

/** Loads whatever of the demo is missing, and gives a working key for each role. */
export async function loadDemo(
  services: Services,
  { keys: kept }: z.output<typeof demoRequest>,
): Promise<{ keys: DemoKeys }> {
  for (const demo of DEMO_GROUPS) await fill(await findOrCreateGroup(services, demo), demo);
  const requester = await asOperator(services, COASTAL.id);
  const keys: DemoKeys = {};
  for (const role of TOOL_ROLES) {
    const key = kept[role];
    keys[role] =
      key !== undefined && (await stillWorks(requester, role, key)) ? key : await newKey(requester, role);
  }
  return { keys };
}

async function findOrCreateGroup(services: Services, demo: DemoGroup): Promise<Requester> {
  const { id, name, guestEmail } = demo;
  if (!(await services.directory.group(id)))
    await createGroup(services, { id, name }, { demo: { guestEmail } });
  const requester = await asOperator(services, id);
  if (!requester.group.isDemo)
    throw conflict`A real group is named ${id}, so the demo cannot load. Use --no-demo.`;
  return requester;
}

/** Each part ends with an import, whose feed is dated only once it is all in. */
export async function fill(requester: Requester, demo: DemoGroup): Promise<void> {
  if (!(await hasImported(requester, "bookings"))) await fillHotels(requester, demo);
  if (!(await hasImported(requester, "allotments"))) await fillStock(requester, demo);
  await fillFinance(requester);
}

async function hasImported({ services, group }: Requester, kind: string): Promise<boolean> {
  const hotels = hotelsOf(services.database(group.groupId));
  const dates = await Promise.all((await hotels.all()).map((hotel) => hotels.asOf(hotel, kind)));
  return dates.some((asOf) => asOf !== null);
}

/** The demo's policies and stories quote the same figures at every hotel, whatever its currency. */
const keepPlainDefaults = defineOperation({
  name: "property.update",
  who: OPERATOR,
  input: {},
  async run(_, { database }) {
    const plain = { dollarMinor: null, pointValueMinor: 1 };
    const hotels = await hotelsOf(database).all();
    return {
      result: null,
      changes: hotels.map(({ propertyId }) => changeProperty(database, propertyId, plain)),
    };
  },
});

/** Each step can be repeated. Dates count from the group's first day, so a second try gives the same rows. */
async function fillHotels(requester: Requester, { hotels, people, guestEmail }: DemoGroup): Promise<void> {
  await load(requester, "properties", hotels);
  await perform(requester, keepPlainDefaults);
  for (const person of people) {
    if (person.role !== "admin" || requester.services.settings.DEPLOYMENT !== "demo")
      await perform(requester, addPerson, person);
  }
  if (guestEmail !== null) await perform(requester, updateGroup, { public_endpoint: true });
  const activities = hotels.flatMap((hotel) => demoActivities(hotel.property));
  await load(requester, "activities", activities);
  const bookings = hotels.flatMap((hotel) =>
    demoBookings(hotel.property, localTime(requester.group.createdAt, hotel.time_zone).date),
  );
  if (guestEmail !== null) {
    await perform(requester, updateProperty, { hotel: "mountain-lodge", desk_sees_notes: true });
    await load(
      requester,
      "postings",
      demoFolio(localTime(requester.group.createdAt, "America/New_York").date),
    );
  }
  await load(requester, "bookings", bookings);
}

/** Dates count from today, since the hotels may be from a start long ago. */
async function fillStock(requester: Requester, demo: DemoGroup): Promise<void> {
  const now = new Date().toISOString();
  const atEachHotel = (rowsOf: (property: string, today: string, now: string) => Cells[]): Cells[] =>
    demo.hotels.flatMap((hotel) => rowsOf(hotel.property, localTime(now, hotel.time_zone).date, now));
  for (const property of demo.payOnArrival)
    await perform(requester, updateProperty, { hotel: property, pay_on_arrival: true });
  await load(requester, "journeys", atEachHotel(demoJourneys));
  await load(requester, "weather", atEachHotel(demoWeather));
  await load(requester, "coupons", atEachHotel(demoCoupons));
  await load(requester, "members", demoMembers(demo));
  await addDemoReservations(
    requester,
    demo.hotels.map((hotel) => hotel.property),
  );
  await load(requester, "allotments", atEachHotel(demoAllotments));
}

async function stillWorks({ services, group }: Requester, role: ToolRole, key: string): Promise<boolean> {
  const standing = await standingBySecret(services.directory, sha256(key));
  if (standing?.group.groupId !== group.groupId || standing.grant?.role !== role) return false;
  // Disabling a person revokes their keys, and the demo's own keys never expire.
  return standing.credential.revokedAt === null && standing.credential.expiresAt === null;
}

async function newKey(requester: Requester, role: ToolRole): Promise<string> {
  const { email } = KEY_HOLDERS[role];
  const holder = await new People(requester.services.database(requester.group.groupId)).byEmail(email);
  // Someone who tried out "person disable" must still be able to start the server.
  if (holder?.disabledAt) await perform(requester, enablePerson, { email });
  return (await perform(requester, createKey, { role, email, label: "Demo" })).key;
}
