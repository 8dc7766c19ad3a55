import { date, freeText, signedAmount } from "../../../engine/importing/cells.ts";
import type { Kind } from "../../../engine/importing/kind.ts";
import { AD_SPEND_LAYOUTS, HAND_MADE_AD_SPEND } from "../layouts/advertising.ts";
import { currency, property } from "./columns.ts";

export const adSpend: Kind<"ad_spend"> = {
  name: "ad_spend",
  perHotel: true,
  key: ["property", "date", "channel", "campaign"],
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
};
