import { integer, money, nullable, staff, text, type ValuesOf } from "../../../engine/tools/shapes.ts";
import { dayOfMonth, daysInMonthOf } from "../../../kernel/dates.ts";
import { money as moneyOf, moneyOrNull } from "../../../kernel/money.ts";
import { adSpend } from "../checks/ad-spend.ts";
import type { HotelDay } from "../checks/morning-check.ts";
import type { ChannelPace } from "../rules/ad-spend.ts";
import { sumOf } from "../rules/sums.ts";
import { defineCheck } from "./define-check.ts";

const paceFields = { spent: staff(money), projected: staff(money), budget: staff(nullable(money)) };

export const checkAdSpend = defineCheck({
  check: adSpend,
  title: "Check ad spend",
  description:
    "Projects each channel's spend so far to the month's end, against its budget. There is no fix: marketing decides.",
  totals: {
    fields: { days_elapsed: staff(integer), days_in_month: staff(integer), ...paceFields },
    values: (channels, day) => ({
      days_elapsed: dayOfMonth(day.date),
      days_in_month: daysInMonthOf(day.date),
      ...paceValues(together(channels), day),
    }),
  },
  exception: {
    fields: { channel: staff(text), ...paceFields },
    values: (finding, day) => ({ channel: finding.channel, ...paceValues(finding, day) }),
  },
});

type Pace = Omit<ChannelPace, "channel">;

function together(channels: readonly Pace[]): Pace {
  const total = (figure: keyof Pace): number => sumOf(channels, (pace) => pace[figure] ?? 0);
  return {
    spentMinor: total("spentMinor"),
    projectedMinor: total("projectedMinor"),
    budgetMinor: total("budgetMinor"),
  };
}

function paceValues(pace: Pace, { hotel: { currency } }: HotelDay): ValuesOf<typeof paceFields> {
  return {
    spent: moneyOf(pace.spentMinor, currency),
    projected: moneyOf(pace.projectedMinor, currency),
    budget: moneyOrNull(pace.budgetMinor, currency),
  };
}
