import { integer, text } from "drizzle-orm/sqlite-core";
import { defineTable, ofHotel } from "../../engine/store/table.ts";

export const properties = defineTable(
  "properties",
  {
    ...ofHotel,
    name: text("name").notNull(),
    timeZone: text("time_zone").notNull(),
    currency: text("currency").notNull(),
    rooms: integer("rooms"),
    city: text("city"),
    address: text("address"),
    phone: text("phone"),
    email: text("email"),
    /** The hotel's own booking site. */
    bookingUrl: text("booking_url"),
    deskSeesNotes: integer("desk_sees_notes", { mode: "boolean" }).notNull().default(false),
    /** The most in fees for services that staff may agree on one booking. null is the default. */
    feeLimitMinor: integer("fee_limit_minor"),
    dayCutoff: text("day_cutoff").notNull().default("04:00"),
    /** Roughly a US dollar, which the defaults are multiples of. null is one whole unit of the currency. */
    dollarMinor: integer("dollar_minor"),
    deskBookingLimitMinor: integer("desk_booking_limit_minor"),
    deskDailyLimitMinor: integer("desk_daily_limit_minor"),
    managerBookingLimitMinor: integer("manager_booking_limit_minor"),
    managerDailyLimitMinor: integer("manager_daily_limit_minor"),
    consoleOnlyApprovals: integer("console_only_approvals", { mode: "boolean" }).notNull().default(false),
    payOnArrival: integer("pay_on_arrival", { mode: "boolean" }).notNull().default(false),
    /** Set while it has a Stripe account connected, so that an offer can say so. */
    paysByLink: integer("pays_by_link", { mode: "boolean" }).notNull().default(false),
    /** What one loyalty point is worth here. */
    pointValueMinor: integer("point_value_minor").notNull().default(1),
    /** In hundredths of a percent. It splits a check whose POS gave no tax. */
    vatBasisPoints: integer("vat_basis_points"),
    /** null is the default cap. */
    journalCapMinor: integer("journal_cap_minor"),
    /** How many days card takings may take to settle. */
    settlementLagDays: integer("settlement_lag_days").notNull().default(3),
  },
  (table) => ({
    key: [table.groupId, table.propertyId],
    backup: "copied",
    erasure: { notPersonal: "The hotels' settings." },
  }),
);

/** When each kind of data was last imported for a hotel. */
export const feeds = defineTable(
  "feeds",
  {
    ...ofHotel,
    kind: text("kind").notNull(),
    asOf: text("as_of").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.propertyId, table.kind],
    backup: "copied",
    erasure: { notPersonal: "When each kind was last imported." },
  }),
);
