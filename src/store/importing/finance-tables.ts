// Where the finance feeds are kept.
import {
  accounts,
  adSpend,
  bankLines,
  budgets,
  invoices,
  posPayments,
  postings,
  roomStats,
  settlements,
} from "../../features/finance/schema.ts";

export const HOTEL_FINANCE_TABLES = [
  roomStats,
  postings,
  posPayments,
  settlements,
  bankLines,
  invoices,
  adSpend,
  budgets,
];

export const FINANCE_MAPPINGS = {
  room_stats: {
    table: roomStats,
    key: { property: roomStats.propertyId, date: roomStats.date },
    columns: {
      rooms_sold: roomStats.roomsSold,
      rooms_available: roomStats.roomsAvailable,
      room_revenue: roomStats.roomRevenueMinor,
      food_beverage: roomStats.foodBeverageMinor,
    },
  },
  postings: {
    table: postings,
    key: { property: postings.propertyId, date: postings.date, posting_id: postings.postingId },
    columns: {
      amount: postings.amountMinor,
      type: postings.type,
      code: postings.code,
      description: postings.description,
      room: postings.room,
      booking_id: postings.bookingId,
      outlet: postings.outlet,
      check_number: postings.checkNumber,
      reference: postings.reference,
    },
  },
  pos_checks: {
    table: posPayments,
    key: {
      property: posPayments.propertyId,
      closed_at: posPayments.closedAt,
      outlet: posPayments.outlet,
      check_number: posPayments.checkNumber,
      tender: posPayments.tender,
      part: posPayments.part,
    },
    columns: {
      amount: posPayments.amountMinor,
      tax: posPayments.taxMinor,
      tip: posPayments.tipMinor,
      room: posPayments.room,
      voided: posPayments.voided,
    },
  },
  settlements: {
    table: settlements,
    key: {
      property: settlements.propertyId,
      occurred_at: settlements.occurredAt,
      transaction_id: settlements.transactionId,
      type: settlements.type,
    },
    columns: {
      gross: settlements.grossMinor,
      fee: settlements.feeMinor,
      batch: settlements.batch,
      terminal: settlements.terminal,
    },
  },
  bank_lines: {
    table: bankLines,
    key: { property: bankLines.propertyId, date: bankLines.date, line_id: bankLines.lineId },
    columns: {
      amount: bankLines.amountMinor,
      description: bankLines.description,
      reference: bankLines.reference,
    },
  },
  invoices: {
    table: invoices,
    key: {
      property: invoices.propertyId,
      date: invoices.date,
      supplier: invoices.supplier,
      invoice_number: invoices.invoiceNumber,
      copy: invoices.copy,
    },
    columns: { total: invoices.totalMinor, due_date: invoices.dueDate, description: invoices.description },
  },
  ad_spend: {
    table: adSpend,
    key: {
      property: adSpend.propertyId,
      date: adSpend.date,
      channel: adSpend.channel,
      campaign: adSpend.campaign,
    },
    columns: { cost: adSpend.costMinor },
  },
  budgets: {
    table: budgets,
    key: { property: budgets.propertyId, month: budgets.month, channel: budgets.channel },
    columns: { amount: budgets.amountMinor },
  },
  accounts: {
    table: accounts,
    key: { code: accounts.code },
    columns: { name: accounts.name, type: accounts.type, purpose: accounts.purpose },
  },
};
