import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Weekday } from "../../kernel/dates.ts";

export const activities = sqliteTable(
  "activities",
  {
    groupId: text("hotel_group_id").notNull(),
    propertyId: text("property_id").notNull(),
    activityId: text("activity_id").notNull(),
    name: text("name").notNull(),
    description: text("description"),
    /** null is every day. */
    days: text("days", { mode: "json" }).$type<readonly Weekday[]>(),
    firstDate: text("first_date"),
    lastDate: text("last_date"),
    startTime: text("start_time"),
    durationMinutes: integer("duration_minutes"),
    minAge: integer("min_age"),
    maxAge: integer("max_age"),
    priceMinor: integer("price_minor"),
  },
  (table) => [primaryKey({ columns: [table.groupId, table.propertyId, table.activityId] })],
);
