import { primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** A browser that is signed in to the console. It proves a person; their roles are read on every request. */
export const signIns = sqliteTable(
  "sign_ins",
  {
    groupId: text("hotel_group_id").notNull(),
    secretHash: text("secret_hash").notNull(),
    signInId: text("sign_in_id").notNull(),
    personId: text("person_id").notNull(),
    expiresAt: text("expires_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.groupId, table.secretHash] })],
);
