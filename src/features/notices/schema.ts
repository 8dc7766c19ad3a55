import { text } from "drizzle-orm/sqlite-core";
import type { WebhookFormat } from "../../connectors/webhook.ts";
import { defineTable, ofGroup } from "../../engine/store/table.ts";

/** Apart from the group's own row, so that the secret address is read only to be used. */
export const webhooks = defineTable(
  "webhooks",
  {
    groupId: text("hotel_group_id").primaryKey(),
    url: text("url").notNull(),
    format: text("format").$type<WebhookFormat>().notNull(),
    /** When the address last took a notice or a test. */
    lastDeliveredAt: text("last_delivered_at"),
    /** null while a test is under way. */
    lastTest: text("last_test", { mode: "json" }).$type<{ at: string; failure: string | null }>(),
  },
  (table) => ({
    backup: { secret: [table.url] },
    erasure: { notPersonal: "The group's settings." },
  }),
);

/** When each alert was last raised, so that one cause is announced once. */
export const alerts = defineTable(
  "alerts",
  {
    ...ofGroup,
    name: text("name").notNull(),
    raisedAt: text("raised_at").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.name],
    backup: "copied",
    erasure: { notPersonal: "When each alert was last raised." },
  }),
);
