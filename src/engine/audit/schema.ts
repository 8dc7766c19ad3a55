import { sql } from "drizzle-orm";
import { index, integer, text } from "drizzle-orm/sqlite-core";
import type { RefusalCode } from "../../kernel/refusal.ts";
import { defineTable } from "../store/table.ts";
import type { AuditStatus } from "./record.ts";

/** Denials and guard removals. A query must repeat this condition as it is for SQLite to use their index. */
export const isNotable = sql`(status = 'denied' OR removals IS NOT NULL)`;

/** Sign-ins to the console, which have an index in the same way. */
export const isSignIn = sql`(tool = 'sign_in' AND status = 'ok')`;

/** The columns carry the record's own field names. Triggers keep the table append-only and chained. */
export const auditLog = defineTable(
  "audit_log",
  {
    v: integer("v").notNull(),
    seq: integer("seq").notNull(),
    at: text("at").notNull(),
    hotel_group_id: text("hotel_group_id").notNull(),
    role: text("role").notNull(),
    subject: text("subject").notNull(),
    credential: text("credential"),
    tool: text("tool").notNull(),
    args_sha256: text("args_sha256").notNull(),
    status: text("status").$type<AuditStatus>().notNull(),
    code: text("code").$type<RefusalCode>(),
    detail: text("detail").notNull(),
    property: text("property"),
    booking: text("booking"),
    bookings: text("bookings", { mode: "json" }).$type<string[]>(),
    request: text("request"),
    amount: text("amount"),
    currency: text("currency"),
    target: text("target"),
    count: integer("count"),
    removals: integer("removals"),
    outside_check: text("outside_check"),
    prev_hash: text("prev_hash").notNull(),
    hash: text("hash").notNull(),
  },
  (table) => ({
    key: [table.hotel_group_id, table.seq],
    indexes: [
      // Partial, so that an ordinary call writes no index row.
      index("audit_log_notable")
        .on(table.hotel_group_id, table.at, table.status, table.removals, table.property)
        .where(isNotable),
      index("audit_log_sign_ins").on(table.hotel_group_id, table.subject, table.at).where(isSignIn),
    ],
    backup: { leftOut: "Carried as a chain of records, and appended through its triggers." },
    erasure: { notPersonal: "Ids, amounts, fixed phrases and keyed hashes, never a caller's text." },
  }),
);
