import { monthOf } from "../../../kernel/dates.ts";
import { joinSentences, say } from "../../../kernel/sentence.ts";
import { type ChannelPace, findOverspend, type Overspend, paceOfChannels } from "../rules/ad-spend.ts";
import { Finance } from "../store/feeds.ts";
import type { MorningCheck } from "./morning-check.ts";

export const adSpend: MorningCheck<Overspend, readonly ChannelPace[]> = {
  name: "ad_spend",
  // Budgets come once a month or a year, so they are never stale.
  feeds: ["ad_spend"],

  async examine({ hotel, date }, { scope }) {
    const finance = new Finance(scope, hotel);
    const month = monthOf(date);
    const [spend, budgets] = await Promise.all([
      finance.adSpend({ from: `${month}-01`, to: date }),
      finance.budgets(month),
    ]);
    const [first, latest] = [spend[0], spend.at(-1)];
    if (!first || !latest) return say`Not checked: there is no ad spend for ${month} up to ${date}.`;
    if (budgets.length === 0) return say`Not checked: no budget has been imported for ${month}.`;
    const channels = paceOfChannels(spend, budgets, date);
    const summary = joinSentences([
      say`Channels projected to the end of ${month} and compared with their budgets: ${channels.length}.`,
      ...(first.date > `${month}-01`
        ? [say`No spend is on file before ${first.date}, so earlier days count as zero.`]
        : []),
      ...(latest.date < date
        ? [say`No spend is on file after ${latest.date}, so later days count as zero.`]
        : []),
    ]);
    return { findings: findOverspend(channels, date, hotel.currency), summary, totals: channels };
  },
};
