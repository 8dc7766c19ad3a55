import { date, exactText, freeText, signedAmount } from "../../../engine/importing/cells.ts";
import { defineKind } from "../../../engine/importing/define.ts";
import { HAND_MADE_BANK_LINES } from "../layouts/books.ts";
import { bankLines } from "../schema.ts";
import { currency, DEBIT_AND_CREDIT, property } from "./columns.ts";

export const bankLinesKind = defineKind({
  name: "bank_lines",
  perHotel: true,
  table: bankLines,
  columns: {
    property,
    date: { type: date, required: true },
    line_id: { type: exactText(200) },
    amount: { type: signedAmount, required: true },
    description: { type: freeText(2000), required: true },
    reference: { type: freeText(2000) },
    currency,
  },
  numbered: { column: "line_id", madeFrom: ["amount", "description", "reference"] },
  mainAmount: "amount",
  mayBeEmpty: true,
  handMade: HAND_MADE_BANK_LINES,
  inputs: DEBIT_AND_CREDIT,

  combine(row) {
    const [debit, credit] = [row.amount("debit"), row.amount("credit")];
    // Some banks write money out with a minus sign, and some without.
    return { amount: (debit ?? credit) === undefined ? undefined : (credit ?? 0) - Math.abs(debit ?? 0) };
  },
});
