import { sql } from "drizzle-orm";
import { index, integer, sqliteView, text } from "drizzle-orm/sqlite-core";
import { ERASED, ofStays } from "../../engine/store/erasure.ts";
import { defineTable, ofGroup, ofStay } from "../../engine/store/table.ts";
import { type BookingStatus, searchTermsOf } from "./rules.ts";

/** The few longer stays have an index of their own, so a night's guests are found without reading all later ones. */
export const SHORT_STAY_NIGHTS = 14;
export const IS_LONG_STAY = sql.raw(`julianday(check_out) - julianday(check_in) > ${SHORT_STAY_NIGHTS}`);

// What people type of an id, a reference or a phone number. SQLite works these out, so they hold for every stored row.
export const ID_NUMBER = sql.raw(lastDigits("booking_id"));
export const REFERENCE_NUMBER = sql.raw(lastDigits("reference"));
export const PHONE_END_DIGITS = 7;
export const PHONE_END = sql.raw(`substr(${withoutMarks("phone")}, -${PHONE_END_DIGITS})`);

function lastDigits(column: string): string {
  return `substr(${column}, length(rtrim(${column}, '0123456789')) + 1)`;
}

/** SQL for a column without the marks that people leave out, or put in, when they type it. */
export function withoutMarks(column: string): string {
  return [..." -./()#_+"].reduce((rest, mark) => `replace(${rest}, '${mark}', '')`, column);
}

export interface StaffNote {
  readonly id: string;
  readonly text: string;
  readonly by: string;
  readonly at: string;
}

/** Amounts are in the hotel's currency, which cannot change once it has bookings. */
export const bookings = defineTable(
  "bookings",
  {
    ...ofStay,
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
    ratePlan: text("rate_plan"),
    /** "HH:MM", or the source's own words where they are no time of day. */
    arrivalTime: text("arrival_time"),
    isVip: integer("vip", { mode: "boolean" }),
    /** What the guest still owes, as the PMS last said. */
    balanceMinor: integer("balance_minor"),
    /** Written here, oldest first. No import touches them. */
    staffNotes: text("staff_notes", { mode: "json" }).$type<readonly StaffNote[]>(),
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
    /** Set while complete exports lack it: its feed's date before the first that did. */
    lastSeenAt: text("last_seen_at"),
  },
  (table) => ({
    key: [table.groupId, table.bookingId, table.propertyId],
    indexes: [
      index("bookings_by_email").on(table.groupId, table.guestEmail, table.checkIn),
      index("bookings_by_arrival").on(table.groupId, table.propertyId, table.checkIn),
      index("bookings_by_hold")
        .on(table.groupId, table.holdExpiresAt)
        .where(sql`hold_expires_at IS NOT NULL`),
      index("bookings_by_departure").on(table.groupId, table.propertyId, table.checkOut),
      index("bookings_long_stays").on(table.groupId, table.propertyId, table.checkOut).where(IS_LONG_STAY),
      index("bookings_by_number").on(table.groupId, ID_NUMBER),
      index("bookings_by_reference_number")
        .on(table.groupId, REFERENCE_NUMBER)
        .where(sql`reference IS NOT NULL`),
      index("bookings_by_phone").on(table.groupId, PHONE_END).where(sql`phone IS NOT NULL`),
    ],
    backup: "copied",
    erasure: {
      rows: (guest) => ofStays(table, guest),
      erases: {
        guest_name: ERASED,
        guest_email: null,
        phone: null,
        reference: null,
        notes: null,
        staff_notes: null,
        arrival_time: null,
        search_terms: "[]",
        cleared_text: null,
      },
      stamps: ["erased_at"],
      revision: table.revision,
      freeText: {
        key: [table.bookingId, table.propertyId],
        columns: [table.notes, table.staffNotes, table.reference, table.arrivalTime],
        date: table.checkIn,
        stay: table,
        follows: {
          column: table.searchTerms,
          from: [table.guestName, table.room],
          derive: ({ guest_name, room = null, reference = null }) =>
            JSON.stringify(
              guest_name === ERASED ? [] : searchTermsOf({ guestName: guest_name ?? "", room, reference }),
            ),
        },
      },
      keeps: [
        "property_id",
        "booking_id",
        "check_in",
        "check_out",
        "room_type",
        "rate_plan",
        "room",
        "status",
        "hold_expires_at",
        "last_seen_at",
      ],
    },
  }),
);

/** A word index over bookings. FTS5 would do this, but D1 cannot export a database that uses it. */
export const bookingTerms = defineTable(
  "booking_terms",
  {
    ...ofGroup,
    term: text("term").notNull(),
    propertyId: text("property_id").notNull(),
    bookingId: text("booking_id").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.term, table.propertyId, table.bookingId],
    backup: { leftOut: "Rebuilt by triggers as the bookings go in." },
    erasure: { notPersonal: "A trigger keeps it equal to bookings.search_terms, which is erased." },
  }),
);

export const travelers = defineTable(
  "travelers",
  {
    ...ofStay,
    /** 0 is the lead. */
    position: integer("position").notNull(),
    name: text("name").notNull(),
    email: text("email"),
    seat: text("seat"),
  },
  (table) => ({
    key: [table.groupId, table.bookingId, table.propertyId, table.position],
    backup: "copied",
    erasure: {
      rows: (guest) => sql`${ofStays(table, guest)} OR ${table.email} = ${guest.email}`,
      erases: { name: ERASED, email: null },
      freeText: {
        key: [table.bookingId, table.propertyId, table.position],
        columns: [table.name],
        stay: table,
      },
      keeps: ["property_id", "booking_id", "seat"],
    },
  }),
);

/**
 * The granted cancellations and new totals that lie over bookings from the PMS. A migration makes it from the requests.
 * One that is posted lapses when the PMS next changes that part of the booking.
 */
export const bookingChanges = sqliteView("booking_changes", {
  ...ofStay,
  kind: text("kind").$type<"cancellation" | "price_override">().notNull(),
  amountMinor: integer("amount_minor"),
  grantedAt: text("granted_at").notNull(),
  holds: integer("holds").notNull(),
}).existing();
