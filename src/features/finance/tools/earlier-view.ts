// What a row of the morning checks says of the days before its own.

import type { ToolContext } from "../../../engine/tools/define.ts";
import {
  integer,
  money,
  nullable,
  record,
  staff,
  text,
  type ValuesOf,
} from "../../../engine/tools/shapes.ts";
import { daysBetween } from "../../../kernel/dates.ts";
import { money as moneyOf } from "../../../kernel/money.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import type { HotelDay } from "../checks/morning-check.ts";
import type { OpenEarlier } from "../checks/open-earlier.ts";
import { sumOf } from "../rules/sums.ts";
import { exceptionFields, exceptionValues } from "./define-check.ts";

export const openEarlierFields = {
  count: staff(integer),
  difference: staff(money),
  since: staff(text, "The business date of the oldest."),
  age_days: staff(integer, "Of the oldest."),
};

const lookedFields = {
  from: staff(text),
  to: staff(text),
  unchecked_days: staff(integer, "Days among them that could not be checked in full."),
};

export const earlierFields = {
  open_earlier: staff(
    nullable(record(openEarlierFields)),
    "Exceptions of earlier days that are still open, whatever status says. They are not in difference.",
  ),
  looked_back: staff(nullable(record(lookedFields)), "The days that open_earlier rests on."),
};

export const earlierExceptionFields = {
  ...exceptionFields,
  since: staff(text),
  age_days: staff(integer),
  date: staff(text, "The date whose check lists it, with its fix."),
};

type Earlier = ValuesOf<typeof earlierFields>;

export function earlierValues({ exceptions, looked }: OpenEarlier, { hotel, date }: HotelDay): Earlier {
  const since = exceptions[0]?.finding.since;
  const openMinor = sumOf(exceptions, ({ finding }) => finding.amountMinor);
  return {
    open_earlier:
      since === undefined
        ? null
        : {
            count: exceptions.length,
            difference: moneyOf(openMinor, hotel.currency),
            since,
            age_days: daysBetween(since, date),
          },
    looked_back: looked && { from: looked.from, to: looked.to, unchecked_days: looked.uncheckedDays },
  };
}

export function earlierExceptionValues(
  exception: OpenEarlier["exceptions"][number],
  day: HotelDay,
  context: ToolContext,
): ValuesOf<typeof earlierExceptionFields> {
  const { since, listedOn } = exception.finding;
  const age_days = daysBetween(since, day.date);
  return { ...exceptionValues(exception, day, context), since, age_days, date: listedOn };
}

/** For the summary, so that whoever reads only that does not take a pass for all clear. */
export function wordsOnEarlier({ open_earlier: open }: Earlier): Sentence[] {
  if (open === null) return [];
  return [
    say`Still open from earlier days: ${open.count}, worth ${open.difference}, the oldest from ${open.since}.`,
  ];
}
