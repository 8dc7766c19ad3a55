import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { BookingStatus } from "./rules.ts";

/** The few longer stays have an index of their own, so a night's guests are found without reading all later ones. */
export const SHORT_STAY_NIGHTS = 14;
export const IS_LONG_STAY = sql.raw(`julianday(check_out) - julianday(check_in) > ${SHORT_STAY_NIGHTS}`);

/** Amounts are in the hotel's currency, which cannot change once it has bookings. */
export const bookings = sqliteTable(
  "bookings",
  {
    groupId: text("hotel_group_id").notNull(),
    bookingId: text("booking_id").notNull(),
    propertyId: text("property_id").notNull(),
    guestName: text("guest_name").notNull(),
    guestEmail: text("guest_email"),
    phone: text("phone"),
    checkIn: text("check_in").notNull(),
    checkOut: text("check_out").notNull(),
    roomType: text("room_type"),
    room: text("room"),
    adults: integer("adults"),
    children: integer("children"),
    status: text("status").$type<BookingStatus>().notNull(),
    rateMinor: integer("rate_minor"),
    totalMinor: integer("total_minor"),
    reference: text("reference"),
    notes: text("notes"),
    /** From `searchTermsOf`. Triggers copy these into `booking_terms`. */
    searchTerms: text("search_terms", { mode: "json" }).$type<readonly string[]>().notNull(),
    /** Raised by every change that could alter a decision on the booking. */
    revision: integer("revision").notNull().default(0),
    /** The fingerprint of the suspect text that a manager has read and cleared. */
    clearedText: text("cleared_text"),
    /** Set while a booking that was made here is pending. */
    holdExpiresAt: text("hold_expires_at"),
    /** Set when the guest's personal data was erased. No import brings it back. */
    erasedAt: text("erased_at"),
  },
  (table) => [
    primaryKey({ columns: [table.groupId, table.bookingId, table.propertyId] }),
    index("bookings_by_email").on(table.groupId, table.guestEmail, table.checkIn),
    index("bookings_by_arrival").on(table.groupId, table.propertyId, table.checkIn),
    index("bookings_by_hold").on(table.groupId, table.holdExpiresAt).where(sql`hold_expires_at IS NOT NULL`),
    index("bookings_by_departure").on(table.groupId, table.propertyId, table.checkOut),
    index("bookings_long_stays").on(table.groupId, table.propertyId, table.checkOut).where(IS_LONG_STAY),
  ],
);

/** A word index over bookings. FTS5 would do this, but D1 cannot export a database that uses it. */
export const bookingTerms = sqliteTable(
  "booking_terms",
  {
    groupId: text("hotel_group_id").notNull(),
    term: text("term").notNull(),
    propertyId: text("property_id").notNull(),
    bookingId: text("booking_id").notNull(),
  },
  (table) => [primaryKey({ columns: [table.groupId, table.term, table.propertyId, table.bookingId] })],
);

export const travelers = sqliteTable(
  "travelers",
  {
    groupId: text("hotel_group_id").notNull(),
    bookingId: text("booking_id").notNull(),
    propertyId: text("property_id").notNull(),
    /** 0 is the lead. */
    position: integer("position").notNull(),
    name: text("name").notNull(),
    email: text("email"),
    seat: text("seat"),
  },
  (table) => [primaryKey({ columns: [table.groupId, table.bookingId, table.propertyId, table.position] })],
);
