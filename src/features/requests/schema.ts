import { sql } from "drizzle-orm";
import { index, integer, text } from "drizzle-orm/sqlite-core";
import type { Marks } from "../../engine/guard/marks.ts";
import { ERASED, isPerson, ofStays } from "../../engine/store/erasure.ts";
import { defineTable, ofGroup } from "../../engine/store/table.ts";
import type { Role } from "../../kernel/roles.ts";
import type { Particulars } from "./services/rules.ts";
import type { RequestStatus } from "./statuses.ts";

/** Everything that someone asked for. What was asked never changes; only what became of it does. */
export const requests = defineTable(
  "requests",
  {
    ...ofGroup,
    requestId: text("request_id").notNull(),
    propertyId: text("property_id").notNull(),
    bookingId: text("booking_id"),
    kind: text("kind").notNull(),
    details: text("details").notNull(),
    marks: text("marks", { mode: "json" }).$type<Marks>(),
    amountMinor: integer("amount_minor"),
    currency: text("currency").notNull(),
    askedBy: text("asked_by").notNull(),
    askedRole: text("asked_role").$type<Role>().notNull(),
    askedAt: text("asked_at").notNull(),
    expiresAt: text("expires_at").notNull(),
    status: text("status").$type<RequestStatus>().notNull(),
    /** The first of two managers, where two must agree. */
    agreedBy: text("agreed_by"),
    /** When they clicked. The first release also counted the asker, who had not. */
    agreedAt: text("agreed_at"),
    grantedBy: text("granted_by"),
    grantedAt: text("granted_at"),
    /** The hotel's business date, for the daily limits. */
    grantedOn: text("granted_on"),
    closedBy: text("closed_by"),
    closedAt: text("closed_at"),
    note: text("note"),
    /** Its reference in the PMS, once posted. */
    reference: text("reference"),
    /** Where its posting through a PMS connection stands. null if that never began, or was called off. Only a manager releases one that is `held`. */
    posting: text("posting", { enum: ["queued", "sent", "unknown", "failed", "held"] }),
    postingFailure: text("posting_failure"),
    /** For a finance proposal: what it puts right, which is an exception's id where there is one. */
    subject: text("subject"),
    fix: text("fix", { mode: "json" }).$type<object>(),
    /** For a service: what was asked beyond the words. */
    particulars: text("particulars", { mode: "json" }).$type<Particulars>(),
    /** The request that this one arose from, such as the credit that it undoes. */
    follows: text("follows"),
    /** Set when it is marked posted. A trigger clears it for a change of a booking once the PMS has changed that part. */
    isAheadOfPms: integer("is_ahead_of_pms", { mode: "boolean" }),
  },
  (table) => ({
    key: [table.groupId, table.requestId],
    indexes: [
      index("requests_by_booking").on(table.groupId, table.bookingId, table.propertyId),
      index("requests_by_status").on(table.groupId, table.status, table.askedAt),
      index("requests_by_time").on(table.groupId, table.askedAt),
      index("requests_by_subject")
        .on(table.groupId, table.propertyId, table.subject)
        .where(sql`subject IS NOT NULL`),
      // The view `booking_changes` reads through it.
      index("requests_changing_bookings")
        .on(table.groupId, table.bookingId, table.propertyId, table.grantedAt)
        .where(sql`kind IN ('cancellation', 'price_override')`),
      index("requests_by_reference")
        .on(table.groupId, table.propertyId, table.reference)
        .where(sql`reference IS NOT NULL`),
      index("requests_by_granter")
        .on(table.groupId, table.grantedBy, table.grantedOn)
        .where(sql`granted_by IS NOT NULL`),
    ],
    backup: "copied",
    erasure: {
      rows: (guest) => sql`${ofStays(table, guest)}
      OR (${isPerson(table.askedBy, guest)} AND ${table.askedRole} = 'guest')`,
      erases: { details: ERASED, marks: null, particulars: null, note: null, posting_failure: null },
      freeText: {
        key: [table.requestId],
        columns: [table.details, table.note, table.reference, table.particulars, table.postingFailure],
        date: table.askedAt,
        stay: table,
      },
      keeps: [
        ...[
          "property_id",
          "booking_id",
          "request_id",
          "kind",
          "currency",
          "status",
          "reference",
          "expires_at",
        ],
        ...["asked_by", "asked_role", "asked_at", "agreed_by", "granted_by", "granted_at", "granted_on"],
        ...["closed_by", "closed_at", "subject", "fix", "agreed_at", "posting", "follows"],
      ],
    },
  }),
);
