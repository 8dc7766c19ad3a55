// A made-up group of four hotels in the middle of an ordinary day. Dates count from its business date.

import { stringify } from "csv-stringify/sync";
import type { LocalServer } from "../../scripts/support/local-server.ts";
import { groupPath } from "../../src/cli/api.ts";
import { addDays, businessDate } from "../../src/kernel/dates.ts";

const ZONE = { timeZone: "Europe/Berlin", dayCutoff: "04:00" };
const HOTELS = {
  hafen: "Hotel am Hafen",
  alpen: "Alpenblick Lodge",
  altstadt: "Altstadt Haus",
  see: "Seehotel Luise",
};

export const GUEST = "lena.mueller@example.com";

export function day(offset: number): string {
  return addDays(businessDate(new Date().toISOString(), ZONE), offset);
}

type Row = Readonly<Record<string, string | number>>;

function stay(
  id: number,
  guest_name: string,
  arrives: number,
  leaves: number,
  room: number,
  more: Row = {},
): Row {
  const status = leaves < 0 ? "checked_out" : arrives < 0 ? "in_house" : "confirmed";
  const dates = { check_in: day(arrives), check_out: day(leaves) };
  return {
    booking_id: `HF-${id}`,
    property: "hafen",
    guest_name,
    ...dates,
    room,
    room_type: "Double",
    status,
    adults: 2,
    rate: 140,
    total: 140 * (leaves - arrives),
    ...more,
  };
}

function filesOf(): Record<string, readonly Row[]> {
  const arrivals = Array.from({ length: 18 }, (_, n) =>
    stay(5200 + n, `Guest ${"ABCDEFGHIJKLMNOPQR"[n]}. Berg`, 0, 2, 401 + n),
  );
  const line = { property: "hafen", booking_id: "HF-5101", date: day(-1), type: "charge" };
  return {
    properties: Object.entries(HOTELS).map(([property, name], n) => ({
      property,
      name,
      time_zone: ZONE.timeZone,
      currency: "EUR",
      rooms: 40,
      phone: `+49 40 555 010${n}`,
      address: `Kai ${n + 1}`,
    })),
    bookings: [
      stay(5101, "Lena Müller", -2, 2, 204, {
        guest_email: GUEST,
        phone: "+49 171 5550 142",
        reference: "WEB77120",
        rate_plan: "Flex",
      }),
      stay(5102, "Tomás Reyes", -3, 0, 205, { balance: 86 }),
      stay(5103, "Ines Kaya", 0, 3, 205, { notes: "Severe nut allergy.", arrival_time: "9:30 pm" }),
      stay(5104, "Piet Smit", 0, 1, 101, { notes: "Uses a wheelchair.", vip: "Gold" }),
      stay(5105, "Noor Aziz", 0, 4, 102, { children: 2 }),
      stay(5106, "Karl Mueller", -33, -30, 301),
      stay(5107, "Sara Lind", 2, 5, 204),
      stay(5108, "Omar Diaz", -1, 1, 302),
      stay(5109, "Eva Novak", 40, 43, 303),
      stay(7001, "Jan Roth", -1, 2, 11, { property: "alpen", booking_id: "AL-7001" }),
      ...arrivals,
    ],
    activities: [
      { property: "hafen", activity_id: "wine", name: "Wine evening", min_age: 18, start_time: "19:00" },
      { property: "hafen", activity_id: "boat", name: "Harbour boat tour", price: 20 },
    ],
    postings: [
      { ...line, posting_id: "P1", description: "Room", amount: 280 },
      { ...line, posting_id: "P2", description: "Deposit", type: "payment", amount: -100 },
    ],
    pos_checks: [
      {
        property: "hafen",
        closed_at: `${day(-1)} 20:10`,
        outlet: "Bar",
        check_number: "8812",
        tender: "room",
        room: "302",
        amount: 31.5,
      },
    ],
    room_stats: Object.keys(HOTELS).map((property, n) => ({
      property,
      date: day(-1),
      rooms_sold: 20 + n,
      room_revenue: 2800,
    })),
  };
}

/** Loads it through the operator's API, and gives its id. */
export async function loadGroup(server: LocalServer): Promise<string> {
  const id = `shift-${crypto.randomUUID()}`;
  await server.admin("POST", "/groups", { id, name: "Nordlicht Hotels" });
  for (const [kind, rows] of Object.entries(filesOf())) {
    const columns = [...new Set(rows.flatMap(Object.keys))];
    await server.admin(
      "POST",
      groupPath(id, "imports", kind),
      stringify([...rows], { header: true, columns }),
    );
  }
  await server.admin("PATCH", groupPath(id, "properties", "hafen"), { desk_sees_notes: true });
  return id;
}
