import { primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** When each alert was last raised, so that one cause is announced once. */
export const alerts = sqliteTable(
  "alerts",
  {
    groupId: text("hotel_group_id").notNull(),
    name: text("name").notNull(),
    raisedAt: text("raised_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.groupId, table.name] })],
);
