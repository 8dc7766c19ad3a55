import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** How far each chain has been verified, so that the next check can go on from there. */
export const chainChecks = sqliteTable("chain_checks", {
  groupId: text("hotel_group_id").primaryKey(),
  seq: integer("seq").notNull(),
  hash: text("hash").notNull(),
  checkedAt: text("checked_at").notNull(),
  firstBadSeq: integer("first_bad_seq"),
});

/** Which blocks of a log hold a term. It is filled after the fact, so that a call writes no index row. */
export const auditBlocks = sqliteTable(
  "audit_blocks",
  {
    groupId: text("hotel_group_id").notNull(),
    term: text("term").notNull(),
    block: integer("block").notNull(),
  },
  (table) => [primaryKey({ columns: [table.groupId, table.term, table.block] })],
);

/** The stretch of a log that holds each UTC day. Stretches overlap if a clock went back. */
export const auditDays = sqliteTable(
  "audit_days",
  {
    groupId: text("hotel_group_id").notNull(),
    day: text("day").notNull(),
    firstSeq: integer("first_seq").notNull(),
    lastSeq: integer("last_seq").notNull(),
  },
  (table) => [primaryKey({ columns: [table.groupId, table.day] })],
);

/** How far the two tables above are filled, and where the daily pass over the whole log stands. */
export const auditProgress = sqliteTable("audit_progress", {
  groupId: text("hotel_group_id").primaryKey(),
  indexedSeq: integer("indexed_seq").notNull().default(0),
  /** Both are null between passes. */
  passSeq: integer("pass_seq"),
  passHash: text("pass_hash"),
  passFinishedAt: text("pass_finished_at"),
});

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
