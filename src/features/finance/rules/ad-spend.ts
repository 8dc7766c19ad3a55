// Each channel's spend so far, carried on at the same daily average to the end of the month.

import { dayOfMonth, daysInMonthOf, monthOf } from "../../../kernel/dates.ts";
import { type Money, money, scaleMinor } from "../../../kernel/money.ts";
import { say } from "../../../kernel/sentence.ts";
import { plainWords } from "../../../kernel/words.ts";
import { daysWithout, type Gap, inRuns, noData } from "./coverage.ts";
import { exceptionIdOf, type Finding } from "./findings.ts";
import type { AdSpend, Budget } from "./records.ts";
import { sumOf, totalOf } from "./sums.ts";

export interface ChannelPace {
  readonly channel: string;
  readonly spentMinor: number;
  readonly projectedMinor: number;
  readonly budgetMinor: number | null;
}

export interface Overspend extends Finding, ChannelPace {}

/** By channel name. Only what was spent in the date's month, up to and including the date, counts. */
export function paceOfChannels(
  spend: readonly AdSpend[],
  budgets: readonly Budget[],
  date: string,
): ChannelPace[] {
  const month = monthOf(date);
  const spent = Map.groupBy(
    spend.filter((row) => monthOf(row.date) === month && row.date <= date),
    channelKey,
  );
  const budgeted = Map.groupBy(
    budgets.filter((budget) => budget.month === month),
    channelKey,
  );
  return [...new Set([...spent.keys(), ...budgeted.keys()])].sort().map((key) => {
    const rows = spent.get(key) ?? [];
    const own = budgeted.get(key);
    const spentMinor = sumOf(rows, ({ costMinor }) => costMinor);
    return {
      channel: (own ?? rows)[0]?.channel ?? key,
      spentMinor,
      projectedMinor: scaleMinor(spentMinor, daysInMonthOf(date), dayOfMonth(date)),
      budgetMinor: own ? totalOf(own) : null,
    };
  });
}

/** A day with no row would count as no spend, and so flatter the pace. Each channel comes in a file of its own. */
export function missingSpend(
  channels: readonly ChannelPace[],
  spend: readonly AdSpend[],
  date: string,
): Gap[] {
  const spent = Map.groupBy(spend, channelKey);
  return channels.flatMap((pace) => {
    const days = (spent.get(channelKey(pace)) ?? []).map((row) => row.date);
    const missing = daysWithout(days, { from: `${monthOf(date)}-01`, to: date });
    if (missing.length === 0 || (days.length === 0 && pace.budgetMinor === 0)) return [];
    return noData(
      say`${pace.channel} has no spend on file for ${inRuns(missing)}. Import those days, with a cost of 0 if nothing ran.`,
    );
  });
}

/** "Google Ads" in one file is "google_ads" in another. */
function channelKey({ channel }: { channel: string }): string {
  return plainWords(channel).join("") || channel;
}

/** Spend without a budget is at issue in full, since nothing shows that it is allowed. */
export function findOverspend(channels: readonly ChannelPace[], date: string, currency: string): Overspend[] {
  const shown = (amountMinor: number): Money => money(amountMinor, currency);
  const month = monthOf(date);
  return channels.flatMap((pace) => {
    const { channel, spentMinor, projectedMinor, budgetMinor } = pace;
    const amountMinor = budgetMinor === null ? spentMinor : projectedMinor - budgetMinor;
    if (amountMinor <= 0) return [];
    const soFar = say`${channel} has spent ${shown(spentMinor)} in ${dayOfMonth(date)} of ${daysInMonthOf(date)} days`;
    const words =
      budgetMinor === null
        ? {
            description: say`${soFar}, and has no budget for ${month}.`,
            advice: say`There is nothing to post. Ask marketing for the budget, and import it.`,
          }
        : {
            description: say`${soFar}. At that pace the month ends at ${shown(projectedMinor)}, which is ${shown(amountMinor)} over its budget of ${shown(budgetMinor)}.`,
            advice: say`There is nothing to post. Marketing decides whether to slow the spend or raise the budget.`,
          };
    return [{ ...pace, ...words, amountMinor, exceptionId: exceptionIdOf("ads", month, channel) }];
  });
}
