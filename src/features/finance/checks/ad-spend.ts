import { monthOf } from "../../../kernel/dates.ts";
import { say } from "../../../kernel/sentence.ts";
import {
  type ChannelPace,
  findOverspend,
  missingSpend,
  type Overspend,
  paceOfChannels,
} from "../rules/ad-spend.ts";
import { Finance } from "../store/feeds.ts";
import type { MorningCheck } from "./morning-check.ts";

export const adSpend: MorningCheck<Overspend, readonly ChannelPace[]> = {
  name: "ad_spend",
  // Budgets come once a month or a year, so they are never stale.
  feeds: ["ad_spend"],
  reads: ({ date }) =>
    (["ad_spend", "budgets"] as const).map((feed) => ({ feed, from: `${monthOf(date)}-01`, to: date })),

  async examine({ hotel, date }, { scope }) {
    const finance = new Finance(scope, hotel);
    const month = monthOf(date);
    const [spend, budgets] = await Promise.all([
      finance.adSpend({ from: `${month}-01`, to: date }),
      finance.budgets(month),
    ]);
    if (spend.length === 0) return say`Not checked: there is no ad spend for ${month} up to ${date}.`;
    if (budgets.length === 0) return say`Not checked: no budget has been imported for ${month}.`;
    const channels = paceOfChannels(spend, budgets, date);
    return {
      findings: findOverspend(channels, date, hotel.currency),
      summary: say`Channels projected to the end of ${month} and compared with their budgets: ${channels.length}.`,
      totals: channels,
      gaps: missingSpend(channels, spend, date),
    };
  },
};
