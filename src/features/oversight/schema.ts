import { integer, text } from "drizzle-orm/sqlite-core";
import { defineTable, ofGroup } from "../../engine/store/table.ts";

/** How far each chain has been verified, so that the next check can go on from there. */
export const chainChecks = defineTable(
  "chain_checks",
  {
    groupId: text("hotel_group_id").primaryKey(),
    seq: integer("seq").notNull(),
    hash: text("hash").notNull(),
    checkedAt: text("checked_at").notNull(),
    firstBadSeq: integer("first_bad_seq"),
  },
  () => ({
    backup: "copied",
    erasure: { notPersonal: "A position in the audit log." },
  }),
);

/** Which blocks of a log hold a term. It is filled after the fact, so that a call writes no index row. */
export const auditBlocks = defineTable(
  "audit_blocks",
  {
    ...ofGroup,
    term: text("term").notNull(),
    block: integer("block").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.term, table.block],
    backup: { leftOut: "Rebuilt as the restored log is checked." },
    erasure: { notPersonal: "Where in the audit log its ids and keyed hashes are." },
  }),
);

/** The stretch of a log that holds each UTC day. Stretches overlap if a clock went back. */
export const auditDays = defineTable(
  "audit_days",
  {
    ...ofGroup,
    day: text("day").notNull(),
    firstSeq: integer("first_seq").notNull(),
    lastSeq: integer("last_seq").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.day],
    backup: { leftOut: "Rebuilt as the restored log is checked." },
    erasure: { notPersonal: "Where in the audit log each day is." },
  }),
);

/** How far the two tables above are filled, and where the daily pass over the whole log stands. */
export const auditProgress = defineTable(
  "audit_progress",
  {
    groupId: text("hotel_group_id").primaryKey(),
    indexedSeq: integer("indexed_seq").notNull().default(0),
    /** Both are null between passes. */
    passSeq: integer("pass_seq"),
    passHash: text("pass_hash"),
    passFinishedAt: text("pass_finished_at"),
  },
  () => ({
    backup: { leftOut: "A restored log is indexed and verified afresh." },
    erasure: { notPersonal: "Positions in the audit log." },
  }),
);

/** The columns carry the checkpoint's own field names. */
export const checkpoints = defineTable(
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
  (table) => ({
    key: [table.hotel_group_id, table.size],
    backup: "copied",
    erasure: { notPersonal: "Signed positions in the audit log." },
  }),
);

/** Where a group keeps a copy of each checkpoint. */
export const checkpointUrls = defineTable(
  "checkpoint_urls",
  {
    groupId: text("hotel_group_id").primaryKey(),
    url: text("url").notNull(),
  },
  (table) => ({
    backup: { secret: [table.url] },
    erasure: { notPersonal: "The group's settings." },
  }),
);

/** Where a group streams its records, and how far they have been taken. */
export const auditStreams = defineTable(
  "audit_streams",
  {
    groupId: text("hotel_group_id").primaryKey(),
    url: text("url").notNull(),
    /** The value of the Authorization header, sealed. */
    authorization: text("authorization"),
    /** The record after which the next batch starts. */
    sentSeq: integer("sent_seq").notNull(),
    sentHash: text("sent_hash").notNull(),
    sentAt: text("sent_at"),
    /** Why the outbox last gave up, until a batch is taken. */
    failure: text("failure"),
  },
  (table) => ({
    backup: { secret: [table.url, table.authorization], sealed: [table.authorization] },
    erasure: { notPersonal: "The group's settings, and a position in the audit log." },
  }),
);
