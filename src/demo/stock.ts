// What the demo's hotels have set aside for this channel, with their coupons and members.

import type { Cells } from "../engine/importing/records.ts";
import { addDays, weekdayOf } from "../kernel/dates.ts";
import { roomTypesAt } from "./bookings.ts";
import { type DemoGroup, KEY_HOLDERS } from "./groups.ts";

const DAYS_AHEAD = 60;
const WEEKEND_SUPPLEMENT = 0.2;

/** By floor: the dearer the room, the fewer are set aside, the more it sleeps and the stricter its terms. */
const ALLOTTED: readonly Cells[] = [
  { rooms: 4, capacity: 2, refundable: "yes", free_cancellation_days: 2 },
  { rooms: 3, capacity: 3, refundable: "yes", free_cancellation_days: 7 },
  { rooms: 1, capacity: 5, refundable: "no", free_cancellation_days: null },
];

/** Today and the days ahead. */
export function daysOnSale(today: string): string[] {
  return Array.from({ length: DAYS_AHEAD + 1 }, (_, days) => addDays(today, days));
}

function rateOn(date: string, baseRate: number): number {
  const isWeekend = ["fri", "sat"].includes(weekdayOf(date));
  return isWeekend ? Math.round(baseRate * (1 + WEEKEND_SUPPLEMENT)) : baseRate;
}

export function demoAllotments(property: string, today: string): Cells[] {
  return roomTypesAt(property).flatMap(([room_type, baseRate], floor) =>
    daysOnSale(today).map((date) => ({
      property,
      date,
      room_type,
      rate: rateOn(date, baseRate),
      ...ALLOTTED[floor],
    })),
  );
}

export function demoCoupons(property: string, today: string): Cells[] {
  return [
    { property, code: "WELCOME10", percent: 10 },
    { property, code: "SAVE50", amount: 50, minimum: 300 },
    {
      property,
      code: "LASTSEASON",
      percent: 20,
      first_date: addDays(today, -120),
      last_date: addDays(today, -30),
    },
    { property, code: "ONCE25", percent: 25, max_uses: 1 },
  ];
}

const MEMBERS: Readonly<Record<string, readonly Cells[]>> = {
  coastal: [
    { email: KEY_HOLDERS.guest.email, name: KEY_HOLDERS.guest.name, tier: "Gold", points: 12_500 },
    { email: "liam.castellano@example.com", name: "Liam Castellano", tier: "Silver", points: 3200 },
    { email: "eleanor.shaw@example.com", name: "Eleanor Shaw", tier: "Platinum", points: 48_000 },
    { email: "karim.haddad@example.com", name: "Karim Haddad", tier: "Blue", points: 0 },
  ],
  northwind: [{ email: "femke.visser@example.com", name: "Femke Visser", tier: "Regular", points: 1800 }],
};

export function demoMembers({ id }: DemoGroup): readonly Cells[] {
  return MEMBERS[id] ?? [];
}
