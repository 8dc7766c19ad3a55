// What advertising platforms export. docs/import-formats.md lists the layouts.
import { amount, date, freeText, month, signedAmount } from "../../../engine/importing/cells.ts";
import { type Layout, titles } from "../../../engine/importing/layout.ts";
import { adSpend, budgets } from "../schema.ts";
import { defineFeed } from "./feed.ts";

const googleAds: Layout = {
  name: "Google Ads",
  signature: [["Day"], ["Campaign"], ["Currency code"], ["Cost"]],
  columns: { date: ["Day"] },
  implied: { channel: "Google Ads", cost: "0" },
  // A report by day has a total for each day too.
  skip: [{ column: "campaign", when: /^(--|total:.*)$/i, cause: "total row" }],
};

const CHANNEL = titles("Platform, Source");

export const adSpendKind = defineFeed({
  name: "ad_spend",
  table: adSpend,
  columns: {
    date: { type: date, required: true },
    channel: { type: freeText(200), required: true },
    campaign: { type: freeText(255), required: true },
    cost: { type: signedAmount, required: true },
  },
  mainAmount: "cost",
  layouts: [googleAds],
  handMade: {
    columns: {
      date: titles("Day"),
      channel: CHANNEL,
      campaign: titles("Campaign name"),
      cost: titles("Spend, Amount spent, Amount"),
    },
  },
});

export const budgetsKind = defineFeed({
  name: "budgets",
  table: budgets,
  columns: {
    month: { type: month, required: true },
    channel: { type: freeText(200), required: true },
    amount: { type: amount, required: true },
  },
  mainAmount: "amount",
  handMade: {
    columns: { month: titles("Period"), channel: CHANNEL, amount: titles("Budget, Monthly budget") },
  },
});
