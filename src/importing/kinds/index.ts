import { notFound } from "../../domain/refusal.ts";
import { activities } from "./activities.ts";
import { bookings } from "./bookings.ts";
import { properties } from "./properties.ts";

/** In the order in which an empty group takes them. */
export const KINDS = [properties, bookings, activities] as const;
export type KnownKind = (typeof KINDS)[number];

export const KIND_NAMES = KINDS.map((kind) => kind.name);

export function kindNamed(name: string): KnownKind {
  const kind = KINDS.find((known) => known.name === name);
  if (kind === undefined)
    throw notFound`There is no such kind of data. Choose from: ${KIND_NAMES.join(", ")}.`;
  return kind;
}
