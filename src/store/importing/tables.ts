// Where each kind of imported data is kept.
import { type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Amendment } from "../../engine/importing/values.ts";
import { isAmong } from "../../engine/store/database.ts";
import { activities } from "../../features/activities/schema.ts";
import { bookings } from "../../features/bookings/schema.ts";
import { properties } from "../../features/hotels/schema.ts";
import { COUNTED_STATUSES } from "../../features/requests/rules.ts";
import { requests } from "../../features/requests/schema.ts";
import { allotments } from "../../features/reservations/import-kinds/allotments.ts";
import { coupons } from "../../features/reservations/import-kinds/coupons.ts";
import { journeys } from "../../features/reservations/import-kinds/journeys.ts";
import { members } from "../../features/reservations/import-kinds/members.ts";
import { weather } from "../../features/reservations/import-kinds/weather.ts";
import { hasReservation } from "../../features/reservations/store/sales.ts";
import { FINANCE_MAPPINGS, HOTEL_FINANCE_TABLES } from "./finance-tables.ts";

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

type HotelTable = SQLiteTable & Readonly<Record<"groupId" | "propertyId", SQLiteColumn>>;

const STOCK_TABLES = [allotments, journeys, coupons];

/** Whether any of these hotels has a row in one of these tables, whose amounts are in its currency. */
function hasRows(
  tables: readonly HotelTable[],
  groupId: SQLiteColumn | string,
  isHotel: (propertyId: SQLiteColumn) => SQL,
): SQL {
  const found = tables.map(
    (table) =>
      sql`EXISTS (SELECT 1 FROM ${table} WHERE ${table.groupId} = ${groupId} AND ${isHotel(table.propertyId)})`,
  );
  return sql`(${sql.join(found, sql` OR `)})`;
}

function isThisHotel(propertyId: SQLiteColumn): SQL {
  return sql`${propertyId} = ${properties.propertyId}`;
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
      has_stock: hasRows(STOCK_TABLES, properties.groupId, isThisHotel),
      has_finance: hasRows(HOTEL_FINANCE_TABLES, properties.groupId, isThisHotel),
    },
    changesAccess: () => true,
    requires(groupId, amendments) {
      const converted = amendments.filter(({ changed }) => "currency" in changed);
      const hotels = converted.map(({ before }) => String(before.property));
      return sql`NOT ${hasBookings(groupId, isAmong(bookings.propertyId, hotels))}
        AND NOT ${hasRows([...STOCK_TABLES, ...HOTEL_FINANCE_TABLES], groupId, (hotel) => isAmong(hotel, hotels))}`;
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
      made_here: hasReservation(),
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
  allotments: {
    table: allotments,
    key: { property: allotments.propertyId, date: allotments.date, room_type: allotments.roomType },
    columns: { rooms: allotments.rooms, rate: allotments.rateMinor, capacity: allotments.capacity },
  },
  journeys: {
    table: journeys,
    key: { property: journeys.propertyId, journey_id: journeys.journeyId },
    columns: {
      mode: journeys.mode,
      carrier: journeys.carrier,
      number: journeys.number,
      origin: journeys.origin,
      destination: journeys.destination,
      date: journeys.date,
      departs: journeys.departs,
      arrives: journeys.arrives,
      arrival_date: journeys.arrivalDate,
      seats: journeys.seats,
      seat_names: journeys.seatNames,
      price: journeys.priceMinor,
    },
  },
  weather: {
    table: weather,
    key: { date: weather.date, place: weather.place },
    columns: { summary: weather.summary, high_c: weather.highC, low_c: weather.lowC, as_of: weather.asOf },
  },
  coupons: {
    table: coupons,
    key: { property: coupons.propertyId, code: coupons.code },
    columns: {
      percent: coupons.percent,
      amount: coupons.amountMinor,
      first_date: coupons.firstDate,
      last_date: coupons.lastDate,
      minimum: coupons.minimumMinor,
      max_uses: coupons.maxUses,
    },
  },
  members: {
    table: members,
    key: { email: members.email },
    columns: { name: members.name, tier: members.tier, points: members.points },
  },
  ...FINANCE_MAPPINGS,
} satisfies Record<string, TableMapping>;
