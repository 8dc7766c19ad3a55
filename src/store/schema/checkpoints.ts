import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** The columns carry the checkpoint's own field names. */
export const checkpoints = sqliteTable(
  "checkpoints",
  {
    v: integer("v").notNull(),
    hotel_group_id: text("hotel_group_id").notNull(),
    size: integer("size").notNull(),
    head_hash: text("head_hash").notNull(),
    at: text("at").notNull(),
    key_id: text("key_id").notNull(),
    public_key: text("public_key").notNull(),
    signature: text("signature").notNull(),
  },
  (table) => [primaryKey({ columns: [table.hotel_group_id, table.size] })],
);

/** Where a group keeps a copy of each checkpoint. */
export const checkpointUrls = sqliteTable("checkpoint_urls", {
  groupId: text("hotel_group_id").primaryKey(),
  url: text("url").notNull(),
});
