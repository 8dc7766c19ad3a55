import { integer, text } from "drizzle-orm/sqlite-core";
import { defineTable, ofGroup } from "../../store/table.ts";

const backup = { leftOut: "A backup carries archived records with the rest of the log." };

/** The stretches of a log that are in the bucket. Triggers let only the records of a listed one leave D1. */
export const auditSegments = defineTable(
  "audit_segments",
  {
    ...ofGroup,
    lastSeq: integer("last_seq").notNull(),
    firstSeq: integer("first_seq").notNull(),
    lastHash: text("last_hash").notNull(),
    /** Of the object as it is stored. */
    sha256: text("sha256").notNull(),
    bytes: integer("bytes").notNull(),
    earliestAt: text("earliest_at").notNull(),
    latestAt: text("latest_at").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.lastSeq],
    backup,
    erasure: { notPersonal: "Positions in the audit log." },
  }),
);

export type Segment = typeof auditSegments.$inferSelect;

/** A fingerprint of each search term in a segment. It is large, so a seek of the table above must not load it. */
export const auditSegmentTerms = defineTable(
  "audit_segment_terms",
  {
    ...ofGroup,
    lastSeq: integer("last_seq").notNull(),
    fingerprints: text("fingerprints").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.lastSeq],
    backup,
    erasure: { notPersonal: "Short hashes of the audit log's ids." },
  }),
);

/** Everyone who has an archived record. */
export const archivedSubjects = defineTable(
  "archived_subjects",
  {
    ...ofGroup,
    subject: text("subject").notNull(),
    lastSignInAt: text("last_sign_in_at"),
  },
  (table) => ({
    key: [table.groupId, table.subject],
    backup,
    erasure: { notPersonal: "The audit log's keyed hashes." },
  }),
);

/** Archived denials and guard removals, by the hour. */
export const archivedTallies = defineTable(
  "archived_tallies",
  {
    ...ofGroup,
    /** The start of the hour. */
    at: text("at").notNull(),
    /** Empty for records about no one hotel. */
    property: text("property").notNull(),
    denials: integer("denials").notNull(),
    removals: integer("removals").notNull(),
    guardedReplies: integer("guarded_replies").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.at, table.property],
    backup,
    erasure: { notPersonal: "Counts of audit records." },
  }),
);
