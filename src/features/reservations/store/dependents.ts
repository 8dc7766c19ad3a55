// What was booked here, as it bears on undoing an import and on a complete file.
import { type SQL, sql } from "drizzle-orm";
import type { ImportRule, Kind } from "../../../engine/importing/kind.ts";
import { bookingsKind } from "../../bookings/index.ts";
import { bookings } from "../../bookings/schema.ts";
import { allotmentsKind, couponsKind, journeysKind, membersKind } from "../import-kinds.ts";
import { allotments, coupons, journeys, members, reservations } from "../schema.ts";

const isItsBooking = sql`${reservations.groupId} = ${bookings.groupId}
  AND ${reservations.bookingId} = ${bookings.bookingId} AND ${reservations.propertyId} = ${bookings.propertyId}`;

function soldFrom(kind: Kind, reason: string, usesIt: SQL): ImportRule {
  const holds = (
    since: string,
  ): SQL => sql`EXISTS (SELECT 1 FROM ${reservations} JOIN ${bookings} ON ${isItsBooking}
    WHERE ${reservations.groupId} = ${kind.table.groupId} AND ${reservations.createdAt} >= ${since} AND ${usesIt})`;
  return { kind, dependents: [{ reason, on: ["added", "changed"], holds }] };
}

export const salesRestOnImports: readonly ImportRule[] = [
  soldFrom(
    allotmentsKind,
    "one of its nights has been booked",
    sql`${reservations.propertyId} = ${allotments.propertyId} AND ${reservations.item} = ${allotments.roomType}
      AND ${reservations.endsOn} > ${allotments.date} AND ${bookings.checkIn} <= ${allotments.date}`,
  ),
  soldFrom(
    journeysKind,
    "one of its journeys has been booked",
    sql`${reservations.propertyId} = ${journeys.propertyId} AND ${reservations.item} = ${journeys.journeyId}`,
  ),
  soldFrom(
    couponsKind,
    "one of its coupons has been used",
    sql`${reservations.propertyId} = ${coupons.propertyId} AND ${reservations.couponCode} = ${coupons.code}`,
  ),
  soldFrom(
    membersKind,
    "one of its members has spent points",
    sql`${bookings.guestEmail} = ${members.email} AND ${reservations.points} > 0`,
  ),
  {
    kind: bookingsKind,
    idInFile: sql`iif(EXISTS (SELECT 1 FROM ${reservations} WHERE ${isItsBooking}),
      (SELECT ${reservations.pmsBookingId} FROM ${reservations} WHERE ${isItsBooking}), ${bookings.bookingId})`,
  },
];
