import { z } from "zod";
import { defineRead, type ToolContext } from "../../../engine/tools/define.ts";
import { pageArguments, pageFields, pageValues } from "../../../engine/tools/paging.ts";
import { integer, list, nullable, record, staff, text, type ValuesOf } from "../../../engine/tools/shapes.ts";
import { addDays, earlierOf } from "../../../kernel/dates.ts";
import { type PageRequest, pageOfList } from "../../../kernel/paging.ts";
import { joinSentences } from "../../../kernel/sentence.ts";
import { findHotels, oldestAsOf, type Property, propertyArgument } from "../../hotels/index.ts";
import { CHECKS } from "../checks/index.ts";
import { type HotelDay, type MorningCheck, runCheck } from "../checks/morning-check.ts";
import { openEarlier } from "../checks/open-earlier.ts";
import { CHECK_NAMES, lastClosedDate } from "../rules/findings.ts";
import { acceptedFields, acceptedValues, MAX_ACCEPTED } from "./accept-exception.ts";
import { exceptionFields, exceptionValues } from "./define-check.ts";
import {
  earlierExceptionFields,
  earlierExceptionValues,
  earlierFields,
  earlierValues,
  wordsOnEarlier,
} from "./earlier-view.ts";
import { dateArgument } from "./hotel-day.ts";
import { coverageValues, verdictFields } from "./verdict-fields.ts";

const MAX_EXCEPTIONS = 25;

export const rowFields = {
  property: staff(text),
  property_name: staff(text),
  date: staff(text),
  check: staff(text),
  ...verdictFields,
  exception_count: staff(integer),
  to_post_count: staff(integer, "Approved fixes that are still to be posted."),
  exceptions: staff(nullable(list(record(exceptionFields))), `With check: the first ${MAX_EXCEPTIONS}.`),
  ...earlierFields,
  earlier_exceptions: staff(
    nullable(list(record(earlierExceptionFields))),
    `With check: the oldest ${MAX_EXCEPTIONS}.`,
  ),
  accepted: staff(
    nullable(list(record(acceptedFields))),
    `With check: the latest ${MAX_ACCEPTED} that a person said need no fix.`,
  ),
  as_of: staff(nullable(text)),
};

export type Row = ValuesOf<typeof rowFields>;

export interface ChecksPage extends ValuesOf<typeof pageFields> {
  readonly checks: readonly Row[];
}

export const runMorningChecks = defineRead({
  name: "run_morning_checks",
  title: "Run the morning checks",
  description:
    "Says whether room charges, card clearing, supplier invoices, ad spend and credits add up for a business date, at one hotel or all, and what earlier days left open. Give check to see what is wrong in that one.",
  toolset: "finance",
  permission: "finance:read",
  refusals: ["not_found"],
  input: {
    property: propertyArgument,
    date: dateArgument,
    check: z.enum(CHECK_NAMES).optional(),
    ...pageArguments,
  },
  output: { checks: staff(list(record(rowFields))), as_of: staff(nullable(text)), ...pageFields },
  example: { property: "cape-harbour" },

  async run({ property, ...asked }, context) {
    const page = await checksAt(await findHotels(property, context), asked, context);
    return { output: { ...page, as_of: oldestAsOf(page.checks.map((row) => ({ asOf: row.as_of }))) } };
  },
});

export async function checksAt(
  hotels: readonly Property[],
  {
    date,
    check: opened,
    ...paging
  }: PageRequest & { date?: string | undefined; check?: keyof typeof CHECKS | undefined },
  context: ToolContext,
): Promise<ChecksPage> {
  const all = hotels.flatMap((hotel) =>
    (opened ? [opened] : CHECK_NAMES).map((name) => ({ hotel, check: CHECKS[name] })),
  );
  const page = pageOfList(all, paging);
  const checks: Row[] = [];
  // One hotel at a time, so that only its feeds are in memory.
  for (const [hotel, due] of Map.groupBy(page.items, (item) => item.hotel)) {
    const day = { hotel, date: date ?? lastClosedDate(context.now, hotel) };
    checks.push(
      ...(await Promise.all(due.map(({ check }) => rowOf(check, day, opened !== undefined, context)))),
    );
  }
  return { checks, ...pageValues(page) };
}

async function rowOf(
  check: MorningCheck,
  day: HotelDay,
  isOpened: boolean,
  context: ToolContext,
): Promise<Row> {
  const verdict = await runCheck(check, day, context);
  const open = await openEarlier(check, day, verdict, context);
  const earlier = earlierValues(open, day);
  return {
    property: day.hotel.propertyId,
    property_name: day.hotel.name,
    date: day.date,
    check: check.name,
    status: verdict.status,
    difference: verdict.difference,
    summary: joinSentences([verdict.summary, ...wordsOnEarlier(earlier)]),
    ...coverageValues(verdict),
    exception_count: verdict.exceptions.length,
    to_post_count: verdict.toPost.length,
    exceptions: isOpened
      ? verdict.exceptions.slice(0, MAX_EXCEPTIONS).map((found) => exceptionValues(found, day, context))
      : null,
    ...earlier,
    earlier_exceptions: isOpened
      ? open.exceptions.slice(0, MAX_EXCEPTIONS).map((found) => earlierExceptionValues(found, day, context))
      : null,
    accepted: isOpened ? await acceptedValues(verdict.accepted, day.hotel, context) : null,
    as_of: verdict.asOf,
  };
}

/** The five checks of a hotel's last closed day before `today`. */
export function checksBefore(hotel: Property, today: string, context: ToolContext): Promise<Row[]> {
  const day = { hotel, date: earlierOf(addDays(today, -1), lastClosedDate(context.now, hotel)) };
  return Promise.all(
    CHECK_NAMES.map((name) => rowOf(CHECKS[name], day, false, { ...context, note: () => {} })),
  );
}
