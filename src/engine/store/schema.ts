import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const hotelGroups = sqliteTable("hotel_groups", {
  groupId: text("hotel_group_id").primaryKey(),
  name: text("name").notNull(),
  hashKey: text("hash_key").notNull(),
  /** Raised by every change to who may do what, which is how cached credentials go stale. */
  accessVersion: integer("access_version").notNull().default(0),
  isDemo: integer("is_demo", { mode: "boolean" }).notNull().default(false),
  publicEnabled: integer("public_enabled", { mode: "boolean" }).notNull().default(false),
  publicDailyCap: integer("public_daily_cap").notNull().default(5000),
  /** Whether a finance proposal needs someone other than the person who made it. */
  secondApprover: integer("second_approver", { mode: "boolean" }).notNull().default(false),
  /** In a demo group, the synthetic guest that every public visitor is. */
  demoGuestEmail: text("demo_guest_email"),
  createdAt: text("created_at").notNull(),
});

/** A restore that has begun. Its last step swaps this row for the group's own. */
export const restores = sqliteTable("restores", {
  groupId: text("hotel_group_id").primaryKey(),
  backupId: text("backup_id").notNull(),
});

/** What a write made, so that its repeat can find it. Only keyed hashes and ids: no personal data. */
export const retries = sqliteTable(
  "retries",
  {
    groupId: text("hotel_group_id").notNull(),
    /** Of the person, role, tool and idempotency key, or the arguments where there was no key. */
    callHash: text("call_hash").notNull(),
    argsHash: text("args_hash").notNull(),
    ref: text("ref").notNull(),
    expiresAt: text("expires_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.groupId, table.callHash] })],
);
