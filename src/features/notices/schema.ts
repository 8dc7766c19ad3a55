import { primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { WebhookFormat } from "../../connectors/webhook.ts";

/** Apart from the group's own row, so that the secret address is read only to be used. */
export const webhooks = sqliteTable("webhooks", {
  groupId: text("hotel_group_id").primaryKey(),
  url: text("url").notNull(),
  format: text("format").$type<WebhookFormat>().notNull(),
});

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
