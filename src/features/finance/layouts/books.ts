// What accounting programs and banks export. docs/import-formats.md lists the layouts.
import { type HandMade, type Layout, titles } from "../../../engine/importing/layout.ts";

const xero: Layout = {
  name: "Xero bills",
  signature: [["ContactName"], ["InvoiceNumber"], ["InvoiceDate"]],
  columns: { supplier: ["ContactName"], date: ["InvoiceDate"] },
  repeatsFor: "description",
};

export const INVOICE_LAYOUTS: readonly Layout[] = [xero];

export const HAND_MADE_INVOICES: HandMade = {
  columns: {
    date: titles("Invoice date, Bill date"),
    supplier: titles("Supplier name, Vendor, Vendor name, Contact"),
    invoice_number: titles("Invoice no, Invoice, Bill number, Bill no, Number"),
    total: titles("Invoice total, Total amount, Gross, Amount"),
    due_date: titles("Due"),
  },
};

export const HAND_MADE_BANK_LINES: HandMade = {
  columns: {
    date: titles("Transaction date, Booking date, Posting date, Value date"),
    line_id: titles("Transaction id, FITID"),
    description: titles("Details, Narrative, Transaction description, Payee, Memo"),
    debit: titles("Money out, Paid out, Withdrawals, Withdrawal, Debit amount, Spent"),
    credit: titles("Money in, Paid in, Deposits, Deposit, Credit amount, Received"),
  },
};

export const HAND_MADE_ACCOUNTS: HandMade = {
  columns: {
    code: titles("Account code, Account number, Account no, Number"),
    name: titles("Account name, Account"),
    type: titles("Account type, Class"),
  },
  words: {
    type: {
      asset: /\bassets?$|^(bank|inventory|prepayment|accounts receivable|current|fixed)$/,
      liability:
        /\bliabilit(y|ies)$|^(accounts payable|vat|gst|sales tax|credit card|unpaid expense claims|historical|rounding|tracking)$/,
      equity: /^retained earnings$/,
      income: /^(revenue|sales?|other income)$/,
      expense: /\bexpenses?$|^(direct costs|overheads?|depreciation|cost of (goods sold|sales))$/,
    },
  },
};
