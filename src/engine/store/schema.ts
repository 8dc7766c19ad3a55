import { integer, text } from "drizzle-orm/sqlite-core";
import { defineTable, ofGroup } from "./table.ts";

export const hotelGroups = defineTable(
  "hotel_groups",
  {
    groupId: text("hotel_group_id").primaryKey(),
    name: text("name").notNull(),
    hashKey: text("hash_key").notNull(),
    /** Raised by every change to who may do what, which is how cached credentials go stale. */
    accessVersion: integer("access_version").notNull().default(0),
    isDemo: integer("is_demo", { mode: "boolean" }).notNull().default(false),
    publicEnabled: integer("public_enabled", { mode: "boolean" }).notNull().default(false),
    publicDailyCap: integer("public_daily_cap").notNull().default(5000),
    /** The percentage of that cap which one visitor may use. */
    publicVisitorShare: integer("public_visitor_share").notNull().default(20),
    /** Whether a finance proposal needs someone other than the person who made it. */
    secondApprover: integer("second_approver", { mode: "boolean" }).notNull().default(false),
    /** In a demo group, the synthetic guest that every public visitor is. */
    demoGuestEmail: text("demo_guest_email"),
    createdAt: text("created_at").notNull(),
  },
  (table) => ({
    backup: { secret: [table.hashKey] },
    erasure: { notPersonal: "The group's settings. A demo's guest is synthetic." },
  }),
);

/** A restore that has begun. Its last step swaps this row for the group's own. */
export const restores = defineTable(
  "restores",
  {
    groupId: text("hotel_group_id").primaryKey(),
    backupId: text("backup_id").notNull(),
  },
  () => ({
    backup: { leftOut: "The restore's own working state." },
    erasure: { notPersonal: "The id of a backup." },
  }),
);

/** What a write made, so that its repeat can find it. Only keyed hashes and ids: no personal data. */
export const retries = defineTable(
  "retries",
  {
    ...ofGroup,
    /** Of the person, role, tool and idempotency key, or the arguments where there was no key. */
    callHash: text("call_hash").notNull(),
    argsHash: text("args_hash").notNull(),
    ref: text("ref").notNull(),
    expiresAt: text("expires_at").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.callHash],
    backup: "copied",
    erasure: { notPersonal: "Keyed hashes and ids." },
    shortLived: { name: "retry records", until: table.expiresAt },
  }),
);

/** The result of a form or an admin request, for its repeat. Only the sender's key finds or opens it. */
export const replies = defineTable(
  "replies",
  {
    ...ofGroup,
    keyHash: text("key_hash").notNull(),
    /** Of who asked, and for what. */
    requestHash: text("request_hash").notNull(),
    sealed: text("sealed").notNull(),
    expiresAt: text("expires_at").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.keyHash],
    backup: { leftOut: "A restore revokes the keys and links that they hold." },
    erasure: { notPersonal: "Sealed under a key that the server does not keep, and gone in a day." },
    shortLived: { name: "sealed replies", until: table.expiresAt },
  }),
);
