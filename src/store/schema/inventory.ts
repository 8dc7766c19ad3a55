// What a group has set aside for this channel. It is only ever imported: sales are counted, not subtracted.
import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { JourneyMode } from "../../domain/reservations.ts";

export const allotments = sqliteTable(
  "allotments",
  {
    groupId: text("hotel_group_id").notNull(),
    propertyId: text("property_id").notNull(),
    /** The night. */
    date: text("date").notNull(),
    roomType: text("room_type").notNull(),
    rooms: integer("rooms").notNull(),
    rateMinor: integer("rate_minor").notNull(),
    /** The most travelers in one room. */
    capacity: integer("capacity").notNull(),
  },
  (table) => [primaryKey({ columns: [table.groupId, table.propertyId, table.date, table.roomType] })],
);

/** Contracted seats. The hotel that sells them gives their currency, and decides who sees them. */
export const journeys = sqliteTable(
  "journeys",
  {
    groupId: text("hotel_group_id").notNull(),
    propertyId: text("property_id").notNull(),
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
  (table) => [
    primaryKey({ columns: [table.groupId, table.propertyId, table.journeyId] }),
    index("journeys_by_date").on(table.groupId, table.date, table.mode),
  ],
);

export const weather = sqliteTable(
  "weather",
  {
    groupId: text("hotel_group_id").notNull(),
    date: text("date").notNull(),
    place: text("place").notNull(),
    summary: text("summary").notNull(),
    highC: integer("high_c"),
    lowC: integer("low_c"),
    /** When the forecast was made. */
    asOf: text("as_of").notNull(),
  },
  (table) => [primaryKey({ columns: [table.groupId, table.date, table.place] })],
);

export const coupons = sqliteTable(
  "coupons",
  {
    groupId: text("hotel_group_id").notNull(),
    propertyId: text("property_id").notNull(),
    code: text("code").notNull(),
    /** A coupon has either this or an amount. */
    percent: integer("percent"),
    amountMinor: integer("amount_minor"),
    firstDate: text("first_date"),
    lastDate: text("last_date"),
    minimumMinor: integer("minimum_minor"),
    maxUses: integer("max_uses"),
  },
  (table) => [primaryKey({ columns: [table.groupId, table.propertyId, table.code] })],
);

export const members = sqliteTable(
  "members",
  {
    groupId: text("hotel_group_id").notNull(),
    email: text("email").notNull(),
    name: text("name"),
    tier: text("tier").notNull(),
    /** Before what was spent on bookings made here. */
    points: integer("points").notNull(),
  },
  (table) => [primaryKey({ columns: [table.groupId, table.email] })],
);
