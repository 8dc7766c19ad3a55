import { date, exactText, freeText, signedAmount, wholeNumber } from "../../../engine/importing/cells.ts";
import { defineKind } from "../../../engine/importing/define.ts";
import { HAND_MADE_INVOICES, INVOICE_LAYOUTS } from "../layouts/books.ts";
import { invoices } from "../schema.ts";
import { currency, property } from "./columns.ts";

export const invoicesKind = defineKind({
  name: "invoices",
  perHotel: true,
  table: invoices,
  columns: {
    property,
    date: { type: date, required: true },
    supplier: { type: freeText(200), required: true },
    invoice_number: { type: exactText(255), required: true },
    copy: { type: wholeNumber(9999, { least: 1 }) },
    total: { type: signedAmount, required: true },
    due_date: { type: date },
    description: { type: freeText(10_000) },
    currency,
  },
  numbered: { column: "copy" },
  period: { start: "date", end: "due_date" },
  mainAmount: "total",
  mayBeEmpty: true,
  layouts: INVOICE_LAYOUTS,
  handMade: HAND_MADE_INVOICES,
  inputs: { status: { type: freeText(200) }, type: { type: freeText(200) } },

  combine(row) {
    if (/^(void(ed)?|deleted|cancell?ed)$/i.test(row.text("status"))) return { total: 0 };
    const total = /credit ?(note|memo)|^accpaycredit$/i.test(row.text("type"))
      ? row.amount("total")
      : undefined;
    return { total: total && -Math.abs(total) };
  },
});
