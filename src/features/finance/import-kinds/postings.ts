import {
  date,
  exactText,
  freeText,
  label,
  oneOf,
  serialNumber,
  signedAmount,
} from "../../../engine/importing/cells.ts";
import { defineKind } from "../../../engine/importing/define.ts";
import { HAND_MADE_POSTINGS, POSTING_LAYOUTS } from "../layouts/postings.ts";
import { POSTING_TYPES } from "../rules/records.ts";
import { postings } from "../schema.ts";
import { currency, DEBIT_AND_CREDIT, differenceOf, property } from "./columns.ts";

export const postingsKind = defineKind({
  name: "postings",
  perHotel: true,
  table: postings,
  columns: {
    property,
    date: { type: date, required: true },
    posting_id: { type: serialNumber(64), required: true },
    amount: { type: signedAmount, required: true },
    type: { type: oneOf(POSTING_TYPES), hasPlaceholders: true },
    code: { type: label(64) },
    description: { type: freeText(2000) },
    room: { type: label(64), hasPlaceholders: true },
    booking_id: { type: exactText(64), hasPlaceholders: true },
    outlet: { type: freeText(200), hasPlaceholders: true },
    check_number: { type: serialNumber(64), hasPlaceholders: true },
    reference: { type: freeText(2000) },
    currency,
  },
  mainAmount: "amount",
  mayBeEmpty: true,
  layouts: POSTING_LAYOUTS,
  handMade: HAND_MADE_POSTINGS,
  inputs: DEBIT_AND_CREDIT,

  combine(row) {
    const amount = differenceOf(row, "debit", "credit");
    if (amount === undefined) return {};
    // A payment stands in the credit column, and a rebate in the debit column below zero.
    const type = row.amount("credit") ? "payment" : amount < 0 ? "credit" : "charge";
    return { amount, type: row.text("type") || type };
  },
});
