// What the hotel spends: suppliers' bills and advertising.

import type { Cells } from "../../engine/importing/records.ts";
import { addDays, datesEndingOn, dayOfMonth, daysInMonthOf, monthOf, weekdayOf } from "../../kernel/dates.ts";
import { type Books, dayNumber, diceFor } from "./books.ts";

const GOOGLE = { usualDay: 950, dayAtBudgetPace: 1020, overBudget: 1220 };
const META = { usualDay: 380, budget: 14_000 };

/** Some look like duplicates and are not: a weekly standing order, and one number at two suppliers. */
export function billsOn(date: string): Cells[] {
  const dice = diceFor(date);
  const day = dayNumber(date);
  const bill = (supplier: string, invoice_number: string, total: number, description: string): Cells => ({
    date,
    supplier,
    invoice_number,
    total,
    due_date: addDays(date, 30),
    description,
  });
  const bills: Readonly<Record<string, Cells[]>> = {
    mon: [bill("Bloom & Protea", `BP-${day}`, 1450, "Lobby flowers")],
    tue: [bill("Coastal Linen", `CL-${day - 10_000}`, 10 * dice.between(610, 830), "Linen hire and laundry")],
    thu: [
      bill("Atlantic Seafood", String(day), dice.between(9000, 16_000), "Fish and shellfish"),
      bill("Winelands Cellars", String(day), dice.between(5000, 8000), "Wine"),
    ],
    fri: [bill("Table Bay Produce", `TB${day}`, dice.between(3000, 5200), "Fruit and vegetables")],
  };
  return bills[weekdayOf(date)] ?? [];
}

/** Google's spend is within its budget until the last day, which takes the month's pace over it. */
export function advertising(dates: readonly string[], last: string): Books {
  const usual = (date: string, rand: number): number => rand + diceFor(date).between(-20, 20);
  const earlier = datesEndingOn(last, dayOfMonth(last)).slice(0, -1);
  const spentEarlier = earlier.reduce((sum, date) => sum + usual(date, GOOGLE.usualDay), 0);
  const lastDay = GOOGLE.dayAtBudgetPace * dayOfMonth(last) - spentEarlier;
  const oneDayOfEachMonth = new Map(dates.map((date) => [monthOf(date), date]));
  return {
    ad_spend: dates.flatMap((date) => [
      {
        date,
        channel: "Google Ads",
        campaign: "Cape Town stays",
        cost: date === last ? lastDay : usual(date, GOOGLE.usualDay),
      },
      { date, channel: "Meta Ads", campaign: "Weekend breaks", cost: usual(date, META.usualDay) },
    ]),
    budgets: [...oneDayOfEachMonth].flatMap(([month, date]) => [
      {
        month,
        channel: "Google Ads",
        amount: GOOGLE.dayAtBudgetPace * daysInMonthOf(date) - GOOGLE.overBudget,
      },
      { month, channel: "Meta Ads", amount: META.budget },
    ]),
  };
}
