import { activities } from "../../features/activities/import-kind.ts";
import { bookings } from "../../features/bookings/import-kind.ts";
import { properties } from "../../features/hotels/import-kind.ts";
import { notFound } from "../../kernel/refusal.ts";
import { allotments } from "./allotments.ts";
import { coupons } from "./coupons.ts";
import { FINANCE_KINDS } from "./finance/index.ts";
import { journeys } from "./journeys.ts";
import { members } from "./members.ts";
import { weather } from "./weather.ts";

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
