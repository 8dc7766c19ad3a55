import { integer, text } from "drizzle-orm/sqlite-core";
import { defineTable, ofHotel } from "../../engine/store/table.ts";
import type { Weekday } from "../../kernel/dates.ts";

export const activities = defineTable(
  "activities",
  {
    ...ofHotel,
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
  (table) => ({
    key: [table.groupId, table.propertyId, table.activityId],
    backup: "copied",
    erasure: { notPersonal: "What a hotel offers to everyone." },
  }),
);
