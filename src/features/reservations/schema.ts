import { sql } from "drizzle-orm";
import { index, integer, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { ERASED, ofStays, UNIQUE_ENDING } from "../../engine/store/erasure.ts";
import { defineTable, ofGroup, ofHotel, ofStay } from "../../engine/store/table.ts";
import { type JourneyMode, type PaymentMethod, type ReservationKind, STRIPE } from "./rules/reservations.ts";

/** What a booking that was made here has beyond its row in `bookings`. */
export const reservations = defineTable(
  "reservations",
  {
    ...ofStay,
    kind: text("kind").$type<ReservationKind>().notNull(),
    /** The room type, or the journey's id. */
    item: text("item").notNull(),
    /** The booking's check-out, repeated so that an item's current sales can be sought. */
    endsOn: text("ends_on").notNull(),
    /** The most travelers in the room. null on a journey, where the seats left decide. */
    capacity: integer("capacity"),
    priceMinor: integer("price_minor").notNull(),
    couponCode: text("coupon_code"),
    discountMinor: integer("discount_minor").notNull(),
    points: integer("points").notNull(),
    pointsMinor: integer("points_minor").notNull(),
    overrideMinor: integer("override_minor"),
    paymentMethod: text("payment_method").$type<PaymentMethod>(),
    /** With `freeUntil`, the cancellation terms as they were sold. Both null: the hotel stated none. */
    isRefundable: integer("refundable", { mode: "boolean" }),
    /** The last day, at the hotel, on which cancelling is free. */
    freeUntil: text("free_until"),
    /** When the guest first went to pay by link, which extends the hold once. */
    startedPayingAt: text("started_paying_at"),
    /** Its id in the PMS, once that has it. */
    pmsBookingId: text("pms_booking_id"),
    createdBy: text("created_by").notNull(),
    createdAt: text("created_at").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.bookingId, table.propertyId],
    indexes: [
      index("reservations_by_item").on(table.groupId, table.propertyId, table.item, table.endsOn, table.kind),
      index("reservations_by_coupon")
        .on(table.groupId, table.propertyId, table.couponCode)
        .where(sql`coupon_code IS NOT NULL`),
      index("reservations_by_pms_id")
        .on(table.groupId, table.propertyId, table.pmsBookingId)
        .where(sql`pms_booking_id IS NOT NULL`),
    ],
    backup: "copied",
    erasure: { notPersonal: "Ids, dates and amounts." },
  }),
);

/** Money that the hotel took, on its own terminal or through Stripe. */
export const payments = defineTable(
  "payments",
  {
    ...ofStay,
    reference: text("reference").notNull(),
    amountMinor: integer("amount_minor").notNull(),
    recordedBy: text("recorded_by").notNull(),
    recordedAt: text("recorded_at").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.bookingId, table.propertyId, table.reference],
    indexes: [uniqueIndex("payments_by_reference").on(table.groupId, table.propertyId, table.reference)],
    backup: "copied",
    erasure: {
      // Staff type a reference as they like. Stripe's is its own id, by which a payment is recorded once.
      rows: (guest) => sql`${ofStays(table, guest)} AND ${table.recordedBy} <> ${STRIPE}`,
      erases: { reference: sql`${ERASED} || ${UNIQUE_ENDING}` },
      freeText: {
        key: [table.bookingId, table.propertyId, table.reference],
        columns: [table.reference],
        date: table.recordedAt,
        stay: table,
        isUnique: true,
      },
      keeps: ["property_id", "booking_id", "recorded_by", "recorded_at"],
    },
  }),
);

export const allotments = defineTable(
  "allotments",
  {
    ...ofHotel,
    /** The night. */
    date: text("date").notNull(),
    roomType: text("room_type").notNull(),
    rooms: integer("rooms").notNull(),
    rateMinor: integer("rate_minor").notNull(),
    /** The most travelers in one room. */
    capacity: integer("capacity").notNull(),
    isRefundable: integer("refundable", { mode: "boolean" }),
    /** Cancelling is free until this many days before arrival. */
    freeCancellationDays: integer("free_cancellation_days"),
  },
  (table) => ({
    key: [table.groupId, table.propertyId, table.date, table.roomType],
    backup: "copied",
    erasure: { notPersonal: "What a hotel offers to everyone." },
  }),
);

/** Contracted seats. The hotel that sells them gives their currency, and decides who sees them. */
export const journeys = defineTable(
  "journeys",
  {
    ...ofHotel,
    journeyId: text("journey_id").notNull(),
    mode: text("mode").$type<JourneyMode>().notNull(),
    carrier: text("carrier"),
    number: text("number"),
    origin: text("origin").notNull(),
    destination: text("destination").notNull(),
    /** Dates and times are local to each end. */
    date: text("date").notNull(),
    departs: text("departs").notNull(),
    arrives: text("arrives").notNull(),
    /** null is the day of departure. */
    arrivalDate: text("arrival_date"),
    seats: integer("seats").notNull(),
    /** The seats that can be chosen, separated by spaces: "12A 12B". */
    seatNames: text("seat_names"),
    priceMinor: integer("price_minor").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.propertyId, table.journeyId],
    indexes: [index("journeys_by_date").on(table.groupId, table.date, table.mode)],
    backup: "copied",
    erasure: { notPersonal: "What a hotel offers to everyone." },
  }),
);

export const weather = defineTable(
  "weather",
  {
    ...ofGroup,
    date: text("date").notNull(),
    place: text("place").notNull(),
    summary: text("summary").notNull(),
    highC: integer("high_c"),
    lowC: integer("low_c"),
    /** When the forecast was made. */
    asOf: text("as_of").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.date, table.place],
    backup: "copied",
    erasure: { notPersonal: "Forecasts." },
  }),
);

export const coupons = defineTable(
  "coupons",
  {
    ...ofHotel,
    code: text("code").notNull(),
    /** A coupon has either this or an amount. */
    percent: integer("percent"),
    amountMinor: integer("amount_minor"),
    firstDate: text("first_date"),
    lastDate: text("last_date"),
    minimumMinor: integer("minimum_minor"),
    maxUses: integer("max_uses"),
  },
  (table) => ({
    key: [table.groupId, table.propertyId, table.code],
    backup: "copied",
    erasure: { notPersonal: "What a hotel offers to everyone." },
  }),
);

export const members = defineTable(
  "members",
  {
    ...ofGroup,
    email: text("email").notNull(),
    name: text("name"),
    tier: text("tier").notNull(),
    /** Before what was spent on bookings made here. */
    points: integer("points").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.email],
    backup: "copied",
    erasure: { rows: (guest) => sql`${table.email} = ${guest.email}`, erases: "rows" },
  }),
);
