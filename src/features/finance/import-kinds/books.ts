// What accounting programs and banks export. docs/import-formats.md lists the layouts.
import {
  date,
  exactText,
  freeText,
  oneOf,
  signedAmount,
  wholeNumber,
} from "../../../engine/importing/cells.ts";
import { defineKind } from "../../../engine/importing/define.ts";
import { type Layout, titles } from "../../../engine/importing/layout.ts";
import { ACCOUNT_PURPOSES, ACCOUNT_TYPES, accounts, bankLines, invoices } from "../schema.ts";
import { DEBIT_AND_CREDIT, defineFeed } from "./feed.ts";

const xero: Layout = {
  name: "Xero bills",
  signature: [["ContactName"], ["InvoiceNumber"], ["InvoiceDate"]],
  columns: { supplier: ["ContactName"], date: ["InvoiceDate"] },
  repeatsFor: "description",
};

export const invoicesKind = defineFeed({
  name: "invoices",
  table: invoices,
  columns: {
    date: { type: date, required: true },
    supplier: { type: freeText(200), required: true },
    invoice_number: { type: exactText(255), required: true },
    copy: { type: wholeNumber(9999, { least: 1 }) },
    total: { type: signedAmount, required: true },
    due_date: { type: date },
    description: { type: freeText(10_000) },
  },
  numbered: { column: "copy" },
  period: { start: "date", end: "due_date" },
  mainAmount: "total",
  layouts: [xero],
  handMade: {
    columns: {
      date: titles("Invoice date, Bill date"),
      supplier: titles("Supplier name, Vendor, Vendor name, Contact"),
      invoice_number: titles("Invoice no, Invoice, Bill number, Bill no, Number"),
      total: titles("Invoice total, Total amount, Gross, Amount"),
      due_date: titles("Due"),
    },
  },
  inputs: { status: { type: freeText(200) }, type: { type: freeText(200) } },

  combine(row) {
    if (/^(void(ed)?|deleted|cancell?ed)$/i.test(row.text("status"))) return { total: 0 };
    const total = /credit ?(note|memo)|^accpaycredit$/i.test(row.text("type"))
      ? row.amount("total")
      : undefined;
    return { total: total && -Math.abs(total) };
  },
});

export const bankLinesKind = defineFeed({
  name: "bank_lines",
  table: bankLines,
  columns: {
    date: { type: date, required: true },
    line_id: { type: exactText(200) },
    amount: { type: signedAmount, required: true },
    description: { type: freeText(2000), required: true },
    reference: { type: freeText(2000) },
  },
  numbered: { column: "line_id", madeFrom: ["amount", "description", "reference"] },
  mainAmount: "amount",
  handMade: {
    columns: {
      date: titles("Transaction date, Booking date, Posting date, Value date"),
      line_id: titles("Transaction id, FITID"),
      description: titles("Details, Narrative, Transaction description, Payee, Memo"),
      debit: titles("Money out, Paid out, Withdrawals, Withdrawal, Debit amount, Spent"),
      credit: titles("Money in, Paid in, Deposits, Deposit, Credit amount, Received"),
    },
  },
  inputs: DEBIT_AND_CREDIT,

  combine(row) {
    const [debit, credit] = [row.amount("debit"), row.amount("credit")];
    // Some banks write money out with a minus sign, and some without.
    return { amount: (debit ?? credit) === undefined ? undefined : (credit ?? 0) - Math.abs(debit ?? 0) };
  },
});

export const accountsKind = defineKind({
  name: "accounts",
  perHotel: false,
  table: accounts,
  columns: {
    code: { type: exactText(64), required: true },
    name: { type: freeText(200), required: true },
    type: { type: oneOf(ACCOUNT_TYPES), required: true },
    purpose: { type: oneOf(ACCOUNT_PURPOSES), hasPlaceholders: true },
  },
  handMade: {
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
  },
});
