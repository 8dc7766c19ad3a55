// The finance feeds, described in domain/finance/records.ts. They are only ever imported.
// Each key has the date first, so that a check reads its days and no others.
import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { AccountPurpose, AccountType, PostingType, SettlementType, Tender } from "./rules/records.ts";

export const roomStats = sqliteTable(
  "room_stats",
  {
    groupId: text("hotel_group_id").notNull(),
    propertyId: text("property_id").notNull(),
    date: text("date").notNull(),
    roomsSold: integer("rooms_sold").notNull(),
    roomsAvailable: integer("rooms_available"),
    roomRevenueMinor: integer("room_revenue_minor").notNull(),
    foodBeverageMinor: integer("food_beverage_minor"),
  },
  (table) => [primaryKey({ columns: [table.groupId, table.propertyId, table.date] })],
);

export const postings = sqliteTable(
  "postings",
  {
    groupId: text("hotel_group_id").notNull(),
    propertyId: text("property_id").notNull(),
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
  (table) => [primaryKey({ columns: [table.groupId, table.propertyId, table.date, table.postingId] })],
);

export const posPayments = sqliteTable(
  "pos_payments",
  {
    groupId: text("hotel_group_id").notNull(),
    propertyId: text("property_id").notNull(),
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
  (table) => [
    primaryKey({
      columns: [
        table.groupId,
        table.propertyId,
        table.closedAt,
        table.outlet,
        table.checkNumber,
        table.tender,
        table.part,
      ],
    }),
  ],
);

export const settlements = sqliteTable(
  "settlements",
  {
    groupId: text("hotel_group_id").notNull(),
    propertyId: text("property_id").notNull(),
    occurredAt: text("occurred_at").notNull(),
    transactionId: text("transaction_id").notNull(),
    type: text("type").$type<SettlementType>().notNull(),
    grossMinor: integer("gross_minor").notNull(),
    feeMinor: integer("fee_minor").notNull(),
    batch: text("batch"),
    terminal: text("terminal"),
  },
  (table) => [
    primaryKey({
      columns: [table.groupId, table.propertyId, table.occurredAt, table.transactionId, table.type],
    }),
  ],
);

export const bankLines = sqliteTable(
  "bank_lines",
  {
    groupId: text("hotel_group_id").notNull(),
    propertyId: text("property_id").notNull(),
    date: text("date").notNull(),
    lineId: text("line_id").notNull(),
    amountMinor: integer("amount_minor").notNull(),
    description: text("description").notNull(),
    reference: text("reference"),
  },
  (table) => [primaryKey({ columns: [table.groupId, table.propertyId, table.date, table.lineId] })],
);

export const invoices = sqliteTable(
  "invoices",
  {
    groupId: text("hotel_group_id").notNull(),
    propertyId: text("property_id").notNull(),
    date: text("date").notNull(),
    supplier: text("supplier").notNull(),
    invoiceNumber: text("invoice_number").notNull(),
    copy: integer("copy").notNull(),
    totalMinor: integer("total_minor").notNull(),
    dueDate: text("due_date"),
    description: text("description"),
  },
  (table) => [
    primaryKey({
      columns: [table.groupId, table.propertyId, table.date, table.supplier, table.invoiceNumber, table.copy],
    }),
  ],
);

export const adSpend = sqliteTable(
  "ad_spend",
  {
    groupId: text("hotel_group_id").notNull(),
    propertyId: text("property_id").notNull(),
    date: text("date").notNull(),
    channel: text("channel").notNull(),
    campaign: text("campaign").notNull(),
    costMinor: integer("cost_minor").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.groupId, table.propertyId, table.date, table.channel, table.campaign] }),
  ],
);

export const budgets = sqliteTable(
  "budgets",
  {
    groupId: text("hotel_group_id").notNull(),
    propertyId: text("property_id").notNull(),
    month: text("month").notNull(),
    channel: text("channel").notNull(),
    amountMinor: integer("amount_minor").notNull(),
  },
  (table) => [primaryKey({ columns: [table.groupId, table.propertyId, table.month, table.channel] })],
);

export const accounts = sqliteTable(
  "accounts",
  {
    groupId: text("hotel_group_id").notNull(),
    code: text("code").notNull(),
    name: text("name").notNull(),
    type: text("type").$type<AccountType>().notNull(),
    purpose: text("purpose").$type<AccountPurpose>(),
  },
  (table) => [primaryKey({ columns: [table.groupId, table.code] })],
);
