// The finance feeds, and what people accept in them. Amounts are minor units of the hotel's currency; dates are its own.
// Each key has the date first, so that a check reads its days and no others.

import { sql } from "drizzle-orm";
import { index, integer, text } from "drizzle-orm/sqlite-core";
import { ofStays } from "../../engine/store/erasure.ts";
import { defineTable, ofGroup, ofHotel } from "../../engine/store/table.ts";
import { erasedDescription, erasedReference } from "./rules/erased.ts";

export const POSTING_TYPES = ["charge", "payment", "credit"] as const;
export const TENDERS = ["room", "card", "cash", "other"] as const;
export const SETTLEMENT_TYPES = ["sale", "refund", "chargeback", "fee", "payout"] as const;
export const ACCOUNT_TYPES = ["asset", "liability", "equity", "income", "expense"] as const;

/** Marks the accounts that a worked-out journal uses, whatever a group calls them. */
export const ACCOUNT_PURPOSES = ["card_clearing", "sales_refunds", "chargebacks", "card_fees"] as const;

export const roomStats = defineTable(
  "room_stats",
  {
    ...ofHotel,
    date: text("date").notNull(),
    roomsSold: integer("rooms_sold").notNull(),
    roomsAvailable: integer("rooms_available"),
    roomRevenueMinor: integer("room_revenue_minor").notNull(),
    foodBeverageMinor: integer("food_beverage_minor"),
  },
  (table) => ({
    key: [table.groupId, table.propertyId, table.date],
    backup: "copied",
    erasure: { notPersonal: "A day's totals." },
  }),
);

/** One line on a folio. One check can post as several. */
export const postings = defineTable(
  "postings",
  {
    ...ofHotel,
    /** The business date. */
    date: text("date").notNull(),
    postingId: text("posting_id").notNull(),
    /** A charge is positive; a payment or a credit is negative. */
    amountMinor: integer("amount_minor").notNull(),
    /** null where the file does not say. */
    type: text("type", { enum: POSTING_TYPES }),
    code: text("code"),
    description: text("description"),
    room: text("room"),
    bookingId: text("booking_id"),
    /** Many exports have neither column, and name the outlet and the check in the reference. */
    outlet: text("outlet"),
    checkNumber: text("check_number"),
    reference: text("reference"),
  },
  (table) => ({
    key: [table.groupId, table.propertyId, table.date, table.postingId],
    indexes: [
      index("postings_by_booking")
        .on(table.groupId, table.bookingId, table.propertyId)
        .where(sql`booking_id IS NOT NULL`),
    ],
    backup: "copied",
    erasure: {
      rows: (guest) => ofStays(table, guest),
      // The texts are reduced and not emptied: without its check number, a charge would seem unposted.
      erases: {},
      freeText: {
        key: [table.propertyId, table.date, table.postingId],
        columns: [table.description, table.reference, table.outlet],
        date: table.date,
        reduces: { description: erasedDescription, reference: erasedReference },
      },
      keeps: [
        "property_id",
        "booking_id",
        "date",
        "posting_id",
        "type",
        "code",
        "room",
        "outlet",
        "check_number",
        "description",
        "reference",
      ],
    },
  }),
);

/** One payment of a POS check. A split check has several. */
export const posPayments = defineTable(
  "pos_payments",
  {
    ...ofHotel,
    /** By the hotel's clock: "2026-03-14 23:47". The business date follows from the hotel's cut-off. */
    closedAt: text("closed_at").notNull(),
    outlet: text("outlet").notNull(),
    checkNumber: text("check_number").notNull(),
    tender: text("tender", { enum: TENDERS }).notNull(),
    /** Tells apart two payments of one check in the same tender. From 1. */
    part: integer("part").notNull(),
    /** With tax, without the tip. A refund is negative. */
    amountMinor: integer("amount_minor").notNull(),
    taxMinor: integer("tax_minor"),
    tipMinor: integer("tip_minor").notNull(),
    room: text("room"),
    voided: integer("voided", { mode: "boolean" }).notNull(),
  },
  (table) => ({
    key: [
      table.groupId,
      table.propertyId,
      table.closedAt,
      table.outlet,
      table.checkNumber,
      table.tender,
      table.part,
    ],
    backup: "copied",
    erasure: { notPersonal: "Check numbers, rooms and amounts." },
  }),
);

/** One row of the card processor's report. */
export const settlements = defineTable(
  "settlements",
  {
    ...ofHotel,
    /** An instant in UTC. */
    occurredAt: text("occurred_at").notNull(),
    transactionId: text("transaction_id").notNull(),
    type: text("type", { enum: SETTLEMENT_TYPES }).notNull(),
    /** Money towards the hotel is positive, so a refund, a chargeback, a fee and a payout are negative. */
    grossMinor: integer("gross_minor").notNull(),
    /** What the processor kept of it, as a positive amount. */
    feeMinor: integer("fee_minor").notNull(),
    /** The payout that it belongs to. */
    batch: text("batch"),
    terminal: text("terminal"),
  },
  (table) => ({
    key: [table.groupId, table.propertyId, table.occurredAt, table.transactionId, table.type],
    backup: "copied",
    erasure: { notPersonal: "The card processor's ids and amounts." },
  }),
);

export const bankLines = defineTable(
  "bank_lines",
  {
    ...ofHotel,
    date: text("date").notNull(),
    lineId: text("line_id").notNull(),
    /** Money in is positive. */
    amountMinor: integer("amount_minor").notNull(),
    description: text("description").notNull(),
    reference: text("reference"),
  },
  (table) => ({
    key: [table.groupId, table.propertyId, table.date, table.lineId],
    backup: "copied",
    erasure: {
      rows: () => sql`FALSE`,
      erases: {},
      freeText: {
        key: [table.propertyId, table.date, table.lineId],
        columns: [table.description, table.reference],
        date: table.date,
      },
      keeps: ["property_id", "date", "line_id", "description", "reference"],
    },
  }),
);

/** A whole bill, however many lines it has. */
export const invoices = defineTable(
  "invoices",
  {
    ...ofHotel,
    date: text("date").notNull(),
    supplier: text("supplier").notNull(),
    invoiceNumber: text("invoice_number").notNull(),
    /** From 1. Tells apart a bill that was entered twice with the same date and number. */
    copy: integer("copy").notNull(),
    /** A credit note is negative, and a voided bill zero. */
    totalMinor: integer("total_minor").notNull(),
    dueDate: text("due_date"),
    description: text("description"),
  },
  (table) => ({
    key: [table.groupId, table.propertyId, table.date, table.supplier, table.invoiceNumber, table.copy],
    backup: "copied",
    erasure: {
      rows: () => sql`FALSE`,
      erases: {},
      freeText: {
        key: [table.propertyId, table.date, table.supplier, table.invoiceNumber, table.copy],
        columns: [table.description],
        date: table.date,
      },
      keeps: ["property_id", "date", "supplier", "invoice_number", "due_date", "description"],
    },
  }),
);

export const adSpend = defineTable(
  "ad_spend",
  {
    ...ofHotel,
    date: text("date").notNull(),
    channel: text("channel").notNull(),
    campaign: text("campaign").notNull(),
    costMinor: integer("cost_minor").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.propertyId, table.date, table.channel, table.campaign],
    backup: "copied",
    erasure: { notPersonal: "What a hotel spends on advertising." },
  }),
);

export const budgets = defineTable(
  "budgets",
  {
    ...ofHotel,
    /** "2026-03" */
    month: text("month").notNull(),
    channel: text("channel").notNull(),
    amountMinor: integer("amount_minor").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.propertyId, table.month, table.channel],
    backup: "copied",
    erasure: { notPersonal: "What a hotel spends on advertising." },
  }),
);

/** The chart of accounts is the group's, and holds for all its hotels. */
export const accounts = defineTable(
  "accounts",
  {
    ...ofGroup,
    code: text("code").notNull(),
    name: text("name").notNull(),
    type: text("type", { enum: ACCOUNT_TYPES }).notNull(),
    purpose: text("purpose", { enum: ACCOUNT_PURPOSES }),
  },
  (table) => ({
    key: [table.groupId, table.code],
    backup: "copied",
    erasure: { notPersonal: "The group's chart of accounts." },
  }),
);

export const FEED_TABLES = [
  roomStats,
  postings,
  posPayments,
  settlements,
  bankLines,
  invoices,
  adSpend,
  budgets,
];

/** An exception that a person judged to need no fix. It holds for that amount only. */
export const acceptances = defineTable(
  "accepted_exceptions",
  {
    ...ofHotel,
    exceptionId: text("exception_id").notNull(),
    acceptanceId: text("acceptance_id").notNull(),
    amountMinor: integer("amount_minor").notNull(),
    reason: text("reason").notNull(),
    acceptedBy: text("accepted_by").notNull(),
    acceptedAt: text("accepted_at").notNull(),
    /** The row stays, because the audit log names it and holds no one's words. */
    takenBackAt: text("taken_back_at"),
  },
  (table) => ({
    key: [table.groupId, table.propertyId, table.exceptionId, table.acceptanceId],
    backup: "copied",
    erasure: {
      rows: () => sql`FALSE`,
      erases: {},
      freeText: {
        key: [table.propertyId, table.exceptionId, table.acceptanceId],
        columns: [table.reason],
        date: table.acceptedAt,
      },
      keeps: [
        "property_id",
        "exception_id",
        "acceptance_id",
        "reason",
        "accepted_by",
        "accepted_at",
        "taken_back_at",
      ],
    },
  }),
);
