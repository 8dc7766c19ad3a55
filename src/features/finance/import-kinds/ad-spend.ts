import { date, freeText, signedAmount } from "../../../engine/importing/cells.ts";
import { defineKind } from "../../../engine/importing/define.ts";
import { AD_SPEND_LAYOUTS, HAND_MADE_AD_SPEND } from "../layouts/advertising.ts";
import { adSpend } from "../schema.ts";
import { currency, property } from "./columns.ts";

export const adSpendKind = defineKind({
  name: "ad_spend",
  perHotel: true,
  table: adSpend,
  columns: {
    property,
    date: { type: date, required: true },
    channel: { type: freeText(200), required: true },
    campaign: { type: freeText(255), required: true },
    cost: { type: signedAmount, required: true },
    currency,
  },
  mainAmount: "cost",
  mayBeEmpty: true,
  layouts: AD_SPEND_LAYOUTS,
  handMade: HAND_MADE_AD_SPEND,
});
