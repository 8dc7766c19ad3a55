// Tells money that is missing from money that only seems so because a file is.

import { addDays } from "../../../kernel/dates.ts";
import { type Money, money } from "../../../kernel/money.ts";
import { say } from "../../../kernel/sentence.ts";
import type { Dated, Taking } from "../rules/card-clearing.ts";
import type { CardFinding } from "../rules/card-findings.ts";
import { type Coverage, daysOf, type Gap, holesIn, inRuns, noData } from "../rules/coverage.ts";
import { sumOf } from "../rules/sums.ts";
import { importGap } from "./coverage.ts";
import type { HotelDay } from "./morning-check.ts";

const TILLS = ["pos_checks", "postings"] as const;

/** Without both the POS's day and the PMS's, nobody can say that neither has a payment. */
export function tillGaps(coverage: Coverage, day: HotelDay): Gap[] {
  return TILLS.flatMap((feed) => {
    const where = feed === "postings" ? say`at the desk` : say`in the outlets`;
    const empty = noData(say`card payments ${where}, since ${feed} has nothing for ${day.date}.`);
    return importGap([feed], coverage, day) ?? (daysOf(coverage, feed).includes(day.date) ? [] : empty);
  });
}

/** A row that no till has may belong to an earlier day whose file is missing, so it gets no journal. */
export function withEarlierDaysWeighed(
  found: CardFinding,
  coverage: Coverage,
  { hotel }: HotelDay,
): CardFinding {
  const first = addDays(found.date, -hotel.settlementLagDays);
  const holes = TILLS.flatMap((feed) => holesIn(daysOf(coverage, feed))).filter(
    (date) => date >= first && date < found.date,
  );
  if (found.problem === "chargeback" || holes.length === 0) return found;
  const advice = say`The POS or the PMS has nothing for ${inRuns(holes)}, where this may be recorded. Import that first.`;
  return { ...found, journal: null, advice };
}

/** A taking is only in transit while the processor has reported on each day that could hold it. */
export function unreportedDays({ date }: Taking, coverage: Coverage, { hotel }: HotelDay): string[] {
  const { days = [], to = date } = coverage.find(({ feed }) => feed === "settlements") ?? {};
  return Array.from({ length: hotel.settlementLagDays + 1 }, (_, later) => addDays(date, later)).filter(
    (day) => day <= to && !days.includes(day),
  );
}

export function processorGaps(unsettled: readonly Taking[], coverage: Coverage, day: HotelDay): Gap[] {
  if (unsettled.length === 0) return [];
  const days = inRuns(unsettled.flatMap((taking) => unreportedDays(taking, coverage, day)));
  return [noData(say`${worth(unsettled, day)} of card takings, since settlements has nothing for ${days}.`)];
}

/** `payouts` are on no bank line, and the statement cannot show that they are late or on their way. */
export function bankGaps(payouts: readonly Dated[], day: HotelDay): Gap[] {
  if (payouts.length === 0) return [];
  const days = inRuns(payouts.map(({ date }) => date));
  return [
    noData(
      say`whether ${worth(payouts, day)} paid out on ${days} reached the bank. Import bank_lines up to today.`,
    ),
  ];
}

export function hasCurrentStatement(coverage: Coverage, day: HotelDay): boolean {
  return daysOf(coverage, "bank_lines").length > 0 && importGap(["bank_lines"], coverage, day) === undefined;
}

function worth(items: readonly Dated[], { hotel }: HotelDay): Money {
  return money(
    sumOf(items, ({ amountMinor }) => Math.abs(amountMinor)),
    hotel.currency,
  );
}
