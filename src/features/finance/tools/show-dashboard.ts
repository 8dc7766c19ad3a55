import { defineRead } from "../../../engine/tools/define.ts";
import { pageArguments } from "../../../engine/tools/paging.ts";
import { list, nullable, record, staff, text } from "../../../engine/tools/shapes.ts";
import { findHotels } from "../../hotels/index.ts";
import { CHECK_NAMES } from "../rules/findings.ts";
import { reportFields, reportOn } from "./get-daily-report.ts";
import { headlineOf } from "./headline.ts";
import { dateArgument } from "./hotel-day.ts";
import { type ChecksPage, checksAt, rowFields } from "./run-morning-checks.ts";

const HOTELS_A_PAGE = 10;
export const CHART_DAYS = 30;

const hotelFields = {
  name: staff(text),
  checks: staff(list(record(rowFields))),
  report: staff(record(reportFields)),
};

export const showDashboard = defineRead({
  name: "show_dashboard",
  title: "Show the dashboard",
  description: "All that one view of the dashboard shows, so that the view is one record in the audit log.",
  toolset: "console",
  permission: "finance:read",
  refusals: [],
  input: { date: dateArgument, cursor: pageArguments.cursor },
  output: {
    headline: staff(text),
    hotels: staff(list(record(hotelFields))),
    next_cursor: staff(nullable(text)),
  },
  example: {},

  async run({ date, cursor = null }, context) {
    const all = await findHotels(undefined, context);
    const pageAt = (from: string | null): Promise<ChecksPage> =>
      checksAt(all, { date, limit: HOTELS_A_PAGE * CHECK_NAMES.length, cursor: from ?? undefined }, context);
    const shown = await pageAt(cursor);
    const hotels = await Promise.all(
      all.flatMap((hotel) => {
        const checks = shown.checks.filter(({ property }) => property === hotel.propertyId);
        if (checks[0] === undefined) return [];
        const reading = reportOn({ hotel, date: checks[0].date }, CHART_DAYS, context);
        return reading.then((report) => ({ name: hotel.name, checks, report }));
      }),
    );
    const [only, another] = all;
    if (only && !another) context.note({ property: only.propertyId });
    return {
      output: { headline: await headlineOf(shown, cursor, pageAt), hotels, next_cursor: shown.next_cursor },
    };
  },
});
