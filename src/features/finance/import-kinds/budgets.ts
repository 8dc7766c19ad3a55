import { amount, freeText, month } from "../../../engine/importing/cells.ts";
import type { Kind } from "../../../engine/importing/kind.ts";
import { HAND_MADE_BUDGETS } from "../layouts/advertising.ts";
import { currency, property } from "./columns.ts";

export const budgets: Kind<"budgets"> = {
  name: "budgets",
  perHotel: true,
  key: ["property", "month", "channel"],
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
};
