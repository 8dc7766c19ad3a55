import {
  list,
  money,
  nullable,
  record,
  sentence,
  staff,
  text,
  type ValuesOf,
} from "../../../engine/tools/shapes.ts";
import { type Coverage, daysWithout, type Gap, inRuns } from "../rules/coverage.ts";

const feedView = record({
  feed: staff(text),
  days: staff(nullable(sentence), "The dates read that have rows."),
  empty_days: staff(nullable(sentence), "The dates read that have none."),
  as_of: staff(nullable(text)),
});

export const verdictFields = {
  status: staff(
    text,
    "pass, fail, no_data or stale. The last two mean that some or all could not be checked.",
  ),
  difference: staff(nullable(money), "The money at issue."),
  summary: staff(sentence),
  rests_on: staff(list(feedView)),
  not_checked: staff(list(sentence), "With any of these, the check does not pass."),
};

export function coverageValues(verdict: {
  readonly coverage: Coverage;
  readonly gaps: readonly Gap[];
}): Pick<ValuesOf<typeof verdictFields>, "rests_on" | "not_checked"> {
  return {
    rests_on: verdict.coverage.map(({ feed, days, asOf, ...period }) => {
      const empty = daysWithout(days, period);
      return {
        feed,
        days: days.length > 0 ? inRuns(days) : null,
        empty_days: empty.length > 0 ? inRuns(empty) : null,
        as_of: asOf,
      };
    }),
    not_checked: verdict.gaps.map(({ summary }) => summary),
  };
}
