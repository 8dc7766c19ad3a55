import { integer, text } from "drizzle-orm/sqlite-core";
import { defineTable } from "../../engine/store/table.ts";

/** A group with no row keeps personal data until someone erases it. */
export const retention = defineTable(
  "retention",
  {
    groupId: text("hotel_group_id").primaryKey(),
    /** After check-out. */
    days: integer("days").notNull(),
  },
  () => ({ backup: "copied", erasure: { notPersonal: "The group's settings." } }),
);
