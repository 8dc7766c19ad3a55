// The demo's hotels and people. All of it is made up.

import type { Cells } from "../engine/importing/records.ts";
import type { Role, ToolRole } from "../kernel/roles.ts";
import { ROOMS } from "./finance/books.ts";

export interface DemoPerson {
  readonly name: string;
  readonly email: string;
  readonly role: Role;
}

export type DemoHotel = Cells & { readonly property: string; readonly time_zone: string };

export interface DemoGroup {
  readonly id: string;
  readonly name: string;
  /** The guest that every public visitor is. Without one, the public endpoint stays off. */
  readonly guestEmail: string | null;
  readonly hotels: readonly DemoHotel[];
  /** The hotels that let a guest pay on arrival. */
  readonly payOnArrival: readonly string[];
  readonly people: readonly DemoPerson[];
}

export const KEY_HOLDERS: Readonly<Record<ToolRole, DemoPerson>> = {
  guest: { role: "guest", name: "Amara Okafor", email: "amara.okafor@example.com" },
  front_desk: { role: "front_desk", name: "Diego Marín", email: "diego.marin@example.com" },
  manager: { role: "manager", name: "Priya Raman", email: "priya.raman@example.com" },
  finance: { role: "finance", name: "Thandi Nkosi", email: "thandi.nkosi@example.com" },
  auditor: { role: "auditor", name: "Henrik Dahl", email: "henrik.dahl@example.com" },
};

export const COASTAL: DemoGroup = {
  id: "coastal",
  name: "Coastal Hotels",
  guestEmail: KEY_HOLDERS.guest.email,
  hotels: [
    hotel("beach-resort", "Coastal Beach Resort", "Miami", "America/New_York", "USD", 24),
    hotel("mountain-lodge", "Coastal Mountain Lodge", "Aspen", "America/Denver", "USD", 16),
    hotel("cape-harbour", "Cape Harbour Hotel", "Cape Town", "Africa/Johannesburg", "ZAR", ROOMS),
  ],
  payOnArrival: ["beach-resort", "cape-harbour"],
  people: [
    ...Object.values(KEY_HOLDERS),
    { role: "manager", name: "Marcus Bell", email: "marcus.bell@example.com" },
    { role: "admin", name: "Inès Laurent", email: "ines.laurent@example.com" },
  ],
};

const NORTHWIND: DemoGroup = {
  id: "northwind",
  name: "Northwind Inns",
  guestEmail: null,
  hotels: [hotel("city-inn", "Northwind City Inn", "Amsterdam", "Europe/Amsterdam", "EUR", 10)],
  payOnArrival: ["city-inn"],
  people: [
    { role: "front_desk", name: "Sanne de Wit", email: "sanne.dewit@example.com" },
    { role: "manager", name: "Joost Brouwer", email: "joost.brouwer@example.com" },
    { role: "auditor", name: "Leila Haddou", email: "leila.haddou@example.com" },
  ],
};

export const DEMO_GROUPS: readonly DemoGroup[] = [COASTAL, NORTHWIND];

function hotel(
  property: string,
  name: string,
  city: string,
  zone: string,
  currency: string,
  rooms: number,
): DemoHotel {
  const contact = {
    address: `1 Example Street, ${city}`,
    phone: `+1 202 555 01${rooms}`.slice(0, 15),
    email: `${property}@example.com`,
    booking_url: `https://example.com/${property}`,
  };
  return { property, name, time_zone: zone, currency, rooms, city, ...contact };
}
