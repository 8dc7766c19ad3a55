// Where each kind of imported data is kept.
import { type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import { COUNTED_STATUSES } from "../../domain/requests.ts";
import type { Amendment } from "../../domain/values.ts";
import { isAmong } from "../database.ts";
import { activities, bookings, properties } from "../schema/hotels.ts";
import { requests } from "../schema/requests.ts";

export interface TableMapping {
  readonly table: SQLiteTable & { readonly groupId: SQLiteColumn };
  /** By a file's column names, in the order of the primary key. */
  readonly key: Readonly<Record<string, SQLiteColumn>>;
  readonly columns: Readonly<Record<string, SQLiteColumn>>;
  /** Read with each stored record for the kind's rules, and never written. */
  readonly facts?: Readonly<Record<string, SQL>>;
  /** Raised by every amendment, which goes through only on the revision that was read. */
  readonly revision?: SQLiteColumn;
  /** Whether an amendment bears on calls that are already being planned. */
  changesAccess?(amendment: Amendment): boolean;
  /** What must hold in the commit for these amendments. */
  requires?(groupId: string, amendments: readonly Amendment[]): SQL;
}

function hasBookings(groupId: SQLiteColumn | string, where: SQL): SQL {
  return sql`EXISTS (SELECT 1 FROM ${bookings} WHERE ${bookings.groupId} = ${groupId} AND ${where})`;
}

export const TABLES = {
  properties: {
    table: properties,
    key: { property: properties.propertyId },
    columns: {
      name: properties.name,
      time_zone: properties.timeZone,
      currency: properties.currency,
      rooms: properties.rooms,
      city: properties.city,
    },
    facts: {
      has_bookings: hasBookings(properties.groupId, sql`${bookings.propertyId} = ${properties.propertyId}`),
    },
    changesAccess: () => true,
    requires(groupId, amendments) {
      const converted = amendments.filter(({ changed }) => "currency" in changed);
      const hotels = converted.map(({ before }) => String(before.property));
      return sql`NOT ${hasBookings(groupId, isAmong(bookings.propertyId, hotels))}`;
    },
  },
  bookings: {
    table: bookings,
    key: { booking_id: bookings.bookingId, property: bookings.propertyId },
    columns: {
      guest_name: bookings.guestName,
      check_in: bookings.checkIn,
      check_out: bookings.checkOut,
      guest_email: bookings.guestEmail,
      phone: bookings.phone,
      room_type: bookings.roomType,
      room: bookings.room,
      adults: bookings.adults,
      children: bookings.children,
      status: bookings.status,
      rate: bookings.rateMinor,
      total: bookings.totalMinor,
      reference: bookings.reference,
      notes: bookings.notes,
      search_terms: bookings.searchTerms,
    },
    facts: {
      erased: sql`${bookings.erasedAt} IS NOT NULL`,
      credited: sql`(SELECT coalesce(sum(${requests.amountMinor}), 0) FROM ${requests}
        WHERE ${requests.groupId} = ${bookings.groupId} AND ${requests.bookingId} = ${bookings.bookingId}
          AND ${requests.propertyId} = ${bookings.propertyId} AND ${requests.kind} = 'credit'
          AND ${isAmong(sql`+${requests.status}`, COUNTED_STATUSES)})`,
    },
    revision: bookings.revision,
    // A trigger ends the stay's guest links.
    changesAccess: ({ changed }) => "guest_email" in changed,
  },
  activities: {
    table: activities,
    key: { property: activities.propertyId, activity_id: activities.activityId },
    columns: {
      name: activities.name,
      description: activities.description,
      days: activities.days,
      first_date: activities.firstDate,
      last_date: activities.lastDate,
      start_time: activities.startTime,
      duration_minutes: activities.durationMinutes,
      min_age: activities.minAge,
      max_age: activities.maxAge,
      price: activities.priceMinor,
    },
  },
} satisfies Record<string, TableMapping>;
