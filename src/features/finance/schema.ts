// The finance feeds, described in rules/records.ts. They are only ever imported.
// Each key has the date first, so that a check reads its days and no others.

import { sql } from "drizzle-orm";
import { integer, text } from "drizzle-orm/sqlite-core";
import { ERASED, ofStays } from "../../engine/store/erasure.ts";
import { defineTable, ofGroup, ofHotel } from "../../engine/store/table.ts";
import type { AccountPurpose, AccountType, PostingType, SettlementType, Tender } from "./rules/records.ts";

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

export const postings = defineTable(
  "postings",
  {
    ...ofHotel,
    date: text("date").notNull(),
    postingId: text("posting_id").notNull(),
    amountMinor: integer("amount_minor").notNull(),
    type: text("type").$type<PostingType>(),
    code: text("code"),
    description: text("description"),
    room: text("room"),
    bookingId: text("booking_id"),
    outlet: text("outlet"),
    checkNumber: text("check_number"),
    reference: text("reference"),
  },
  (table) => ({
    key: [table.groupId, table.propertyId, table.date, table.postingId],
    backup: "copied",
    erasure: {
      rows: (guest) => ofStays(table, guest),
      // The reference only loses the guest's name: without its check number, the charge would seem unposted.
      erases: { description: ERASED },
      freeText: {
        key: [table.propertyId, table.date, table.postingId],
        columns: [table.description, table.reference],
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
        "reference",
      ],
    },
  }),
);

export const posPayments = defineTable(
  "pos_payments",
  {
    ...ofHotel,
    closedAt: text("closed_at").notNull(),
    outlet: text("outlet").notNull(),
    checkNumber: text("check_number").notNull(),
    tender: text("tender").$type<Tender>().notNull(),
    part: integer("part").notNull(),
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

export const settlements = defineTable(
  "settlements",
  {
    ...ofHotel,
    occurredAt: text("occurred_at").notNull(),
    transactionId: text("transaction_id").notNull(),
    type: text("type").$type<SettlementType>().notNull(),
    grossMinor: integer("gross_minor").notNull(),
    feeMinor: integer("fee_minor").notNull(),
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
      },
      keeps: ["property_id", "date", "line_id", "description", "reference"],
    },
  }),
);

export const invoices = defineTable(
  "invoices",
  {
    ...ofHotel,
    date: text("date").notNull(),
    supplier: text("supplier").notNull(),
    invoiceNumber: text("invoice_number").notNull(),
    copy: integer("copy").notNull(),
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

export const accounts = defineTable(
  "accounts",
  {
    ...ofGroup,
    code: text("code").notNull(),
    name: text("name").notNull(),
    type: text("type").$type<AccountType>().notNull(),
    purpose: text("purpose").$type<AccountPurpose>(),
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
