import { amount, freeText, month } from "../../../engine/importing/cells.ts";
import { defineKind } from "../../../engine/importing/define.ts";
import { HAND_MADE_BUDGETS } from "../layouts/advertising.ts";
import { budgets } from "../schema.ts";
import { currency, property } from "./columns.ts";

export const budgetsKind = defineKind({
  name: "budgets",
  perHotel: true,
  table: budgets,
  columns: {
    property,
    month: { type: month, required: true },
    channel: { type: freeText(200), required: true },
    amount: { type: amount, required: true },
    currency,
  },
  mainAmount: "amount",
  mayBeEmpty: true,
  handMade: HAND_MADE_BUDGETS,
});
