// What advertising platforms export. docs/import-formats.md lists the layouts.
import { type HandMade, type Layout, titles } from "../../../engine/importing/layout.ts";

const googleAds: Layout = {
  name: "Google Ads",
  signature: [["Day"], ["Campaign"], ["Currency code"], ["Cost"]],
  columns: { date: ["Day"] },
  implied: { channel: "Google Ads", cost: "0" },
  // A report by day has a total for each day too.
  skip: [{ column: "campaign", when: /^(--|total:.*)$/i, cause: "total row" }],
};

export const AD_SPEND_LAYOUTS: readonly Layout[] = [googleAds];

const CHANNEL = titles("Platform, Source");

export const HAND_MADE_AD_SPEND: HandMade = {
  columns: {
    date: titles("Day"),
    channel: CHANNEL,
    campaign: titles("Campaign name"),
    cost: titles("Spend, Amount spent, Amount"),
  },
};

export const HAND_MADE_BUDGETS: HandMade = {
  columns: { month: titles("Period"), channel: CHANNEL, amount: titles("Budget, Monthly budget") },
};
