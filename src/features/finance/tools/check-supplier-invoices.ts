import { integer, money, nullable, sentence, staff, text } from "../../../engine/tools/shapes.ts";
import { money as moneyOf } from "../../../kernel/money.ts";
import { say } from "../../../kernel/sentence.ts";
import { supplierInvoices } from "../checks/supplier-invoices.ts";
import { defineCheck } from "./define-check.ts";

export const checkSupplierInvoices = defineCheck({
  check: supplierInvoices,
  title: "Check supplier invoices",
  description: "Finds bills of the last 31 days that repeat an earlier one, with the hold to propose.",
  totals: {
    fields: { from: staff(text), invoices: staff(integer), billed: staff(money) },
    values: ({ from, count, billedMinor }, { hotel }) => ({
      from,
      invoices: count,
      billed: moneyOf(billedMinor, hotel.currency),
    }),
  },
  exception: {
    fields: {
      supplier: staff(text),
      invoice_number: staff(text),
      invoice_date: staff(text),
      due_date: staff(nullable(text)),
      original_number: staff(text),
      original_date: staff(text),
      matched_on: staff(text, "number, or amount alone."),
    },
    values: ({ invoice, original, match }) => ({
      supplier: invoice.supplier,
      invoice_number: invoice.invoiceNumber,
      invoice_date: invoice.date,
      due_date: invoice.dueDate,
      original_number: original.invoiceNumber,
      original_date: original.date,
      matched_on: match,
    }),
  },
  fix: {
    tool: "propose_invoice_hold",
    fields: {
      property: staff(text),
      supplier: staff(text),
      invoice_number: staff(text),
      invoice_date: staff(text),
      copy: staff(integer),
      reason: staff(sentence),
    },
    values: ({ invoice, original }, { hotel }) => ({
      property: hotel.propertyId,
      supplier: invoice.supplier,
      invoice_number: invoice.invoiceNumber,
      invoice_date: invoice.date,
      copy: invoice.copy,
      reason: say`It looks like a duplicate of invoice ${original.invoiceNumber} of ${original.date}.`,
    }),
  },
});
