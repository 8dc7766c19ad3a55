import { defineRead, type ToolContext } from "../../../engine/tools/define.ts";
import { pageArguments, pageFields, pageValues } from "../../../engine/tools/paging.ts";
import {
  integer,
  list,
  money,
  nullable,
  record,
  sentence,
  staff,
  text,
  type ValuesOf,
} from "../../../engine/tools/shapes.ts";
import { pageOfList } from "../../../kernel/paging.ts";
import { findHotel, oldestAsOf, Properties, propertyArgument } from "../../hotels/index.ts";
import { adSpend } from "../checks/ad-spend.ts";
import { cardClearing } from "../checks/card-clearing.ts";
import { type HotelDay, type MorningCheck, runCheck } from "../checks/morning-check.ts";
import { credits } from "../checks/posted-credits.ts";
import { roomCharges } from "../checks/room-charges.ts";
import { supplierInvoices } from "../checks/supplier-invoices.ts";
import { lastClosedDate } from "../rules/findings.ts";
import { dateArgument } from "./hotel-day.ts";

/** In the order of CHECK_NAMES. */
const CHECKS: readonly MorningCheck[] = [roomCharges, cardClearing, supplierInvoices, adSpend, credits];

const rowFields = {
  property: staff(text),
  property_name: staff(text),
  date: staff(text),
  check: staff(text),
  status: staff(text, "pass, fail, no_data or stale. The last two mean that nothing was checked."),
  difference: staff(nullable(money), "The money at issue."),
  summary: staff(sentence),
  exception_count: staff(integer),
  to_post_count: staff(integer, "Approved fixes that are still to be posted."),
  as_of: staff(nullable(text)),
};

type Row = ValuesOf<typeof rowFields>;

export const runMorningChecks = defineRead({
  name: "run_morning_checks",
  title: "Run the morning checks",
  description:
    "Says whether room charges, card clearing, supplier invoices, ad spend and credits add up for a business date, at one hotel or all.",
  toolset: "finance",
  permission: "finance:read",
  refusals: ["not_found"],
  input: { property: propertyArgument.optional(), date: dateArgument, ...pageArguments },
  output: { checks: staff(list(record(rowFields))), as_of: staff(nullable(text)), ...pageFields },
  example: { property: "cape-harbour" },

  async run({ property, date, limit, cursor }, context) {
    const hotels = property
      ? [await findHotel(property, context)]
      : await new Properties(context.scope).all();
    const all = hotels.flatMap((hotel) => CHECKS.map((check) => ({ hotel, check })));
    const page = pageOfList(all, { limit, cursor });
    const checks: Row[] = [];
    // One hotel at a time, so that only its feeds are in memory.
    for (const [hotel, due] of Map.groupBy(page.items, (item) => item.hotel)) {
      const day = { hotel, date: date ?? lastClosedDate(context.now, hotel) };
      checks.push(...(await Promise.all(due.map(({ check }) => rowOf(check, day, context)))));
    }
    const asOf = oldestAsOf(checks.map((row) => ({ asOf: row.as_of })));
    return { output: { checks, as_of: asOf, ...pageValues(page) } };
  },
});

async function rowOf(check: MorningCheck, day: HotelDay, context: ToolContext): Promise<Row> {
  const verdict = await runCheck(check, day, context);
  return {
    property: day.hotel.propertyId,
    property_name: day.hotel.name,
    date: day.date,
    check: check.name,
    status: verdict.status,
    difference: verdict.difference,
    summary: verdict.summary,
    exception_count: verdict.exceptions.length,
    to_post_count: verdict.toPost.length,
    as_of: verdict.asOf,
  };
}
