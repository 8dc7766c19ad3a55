import { activities } from "../../features/activities/import-kind.ts";
import { bookings } from "../../features/bookings/import-kind.ts";
import { FINANCE_KINDS } from "../../features/finance/import-kinds/index.ts";
import { properties } from "../../features/hotels/import-kind.ts";
import { allotments } from "../../features/reservations/import-kinds/allotments.ts";
import { coupons } from "../../features/reservations/import-kinds/coupons.ts";
import { journeys } from "../../features/reservations/import-kinds/journeys.ts";
import { members } from "../../features/reservations/import-kinds/members.ts";
import { weather } from "../../features/reservations/import-kinds/weather.ts";
import { notFound } from "../../kernel/refusal.ts";

/** In the order in which an empty group takes them. */
export const KINDS = [
  properties,
  bookings,
  activities,
  allotments,
  journeys,
  weather,
  coupons,
  members,
  ...FINANCE_KINDS,
] as const;
export type KnownKind = (typeof KINDS)[number];

export const KIND_NAMES = KINDS.map((kind) => kind.name);

export function kindNamed(name: string): KnownKind {
  const kind = KINDS.find((known) => known.name === name);
  if (kind === undefined)
    throw notFound`There is no such kind of data. Choose from: ${KIND_NAMES.join(", ")}.`;
  return kind;
}
