import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { PaymentMethod, ReservationKind } from "../../domain/reservations.ts";

/** What a booking that was made here has beyond its row in `bookings`. */
export const reservations = sqliteTable(
  "reservations",
  {
    groupId: text("hotel_group_id").notNull(),
    bookingId: text("booking_id").notNull(),
    propertyId: text("property_id").notNull(),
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
    createdBy: text("created_by").notNull(),
    createdAt: text("created_at").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.groupId, table.bookingId, table.propertyId] }),
    index("reservations_by_item").on(table.groupId, table.propertyId, table.item, table.endsOn, table.kind),
    index("reservations_by_coupon")
      .on(table.groupId, table.propertyId, table.couponCode)
      .where(sql`coupon_code IS NOT NULL`),
  ],
);

/** Money that the hotel took on its own terminal. */
export const payments = sqliteTable(
  "payments",
  {
    groupId: text("hotel_group_id").notNull(),
    bookingId: text("booking_id").notNull(),
    propertyId: text("property_id").notNull(),
    reference: text("reference").notNull(),
    amountMinor: integer("amount_minor").notNull(),
    recordedBy: text("recorded_by").notNull(),
    recordedAt: text("recorded_at").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.groupId, table.bookingId, table.propertyId, table.reference] }),
    uniqueIndex("payments_by_reference").on(table.groupId, table.propertyId, table.reference),
  ],
);
