import { z } from "zod";
import { defineRead, type ToolContext } from "../../../engine/tools/define.ts";
import { pageArguments, pageFields, pageValues } from "../../../engine/tools/paging.ts";
import {
  everyone,
  list,
  money,
  nullable,
  record,
  sentence,
  staff,
  text,
  type ValuesOf,
} from "../../../engine/tools/shapes.ts";
import { dateField } from "../../../kernel/fields.ts";
import { say } from "../../../kernel/sentence.ts";
import {
  type Booking,
  bookingDetailFields,
  bookingDetails,
  bookingFields,
  bookingValues,
  noteBookings,
  STAY_VIEWS,
} from "../../bookings/index.ts";
import { type Allowance, allowancesOn, HOLD_REASONS } from "../../credits/index.ts";
import { findHotels, oldestAsOf, propertyArgument } from "../../hotels/index.ts";
import { BookingSearch } from "../store/search.ts";
import { freshnessAt } from "./freshness.ts";

const fields = {
  ...bookingFields,
  ...bookingDetailFields,
  credits_so_far: staff(nullable(money), "Granted by anyone, and not reversed."),
  may_still_issue: staff(nullable(money), "The most you can credit now without approval."),
  credit_hold: staff(nullable(sentence), "Why any credit would wait for a manager."),
};

function valuesOf(
  booking: Booking,
  allowance: Allowance | undefined,
  context: ToolContext,
): ValuesOf<typeof fields> {
  return {
    ...bookingValues(booking),
    ...bookingDetails(booking, context),
    credits_so_far: allowance?.soFar ?? null,
    may_still_issue: allowance?.mayIssue ?? null,
    credit_hold: allowance?.hold ? HOLD_REASONS[allowance.hold] : null,
  };
}

export const listBookings = defineRead({
  name: "list_bookings",
  title: "Find bookings",
  description:
    "Finds bookings by name, room, phone, email, or all or part of an id or a booking site's reference, or lists a day's arrivals, in-house guests or departures. Exact matches first, then the latest arrival. For who is in a room now, give the room and the view in_house.",
  toolset: "desk",
  permission: "bookings:read",
  refusals: ["not_found"],
  input: {
    query: z.string().trim().max(254).optional().describe("As the person typed it. Every word must match."),
    property: propertyArgument,
    view: z
      .enum(STAY_VIEWS)
      .optional()
      .describe("in_house is those staying that night, and today also those yet to check out."),
    date: dateField
      .optional()
      .describe("The view's day, by default the hotel's today. Alone, it means in_house."),
    ...pageArguments,
  },
  output: {
    bookings: everyone(list(record(fields))),
    as_of: everyone(nullable(text)),
    note: everyone(nullable(sentence), "What an empty list does not prove."),
    ...pageFields,
  },
  example: { query: "BR-1042" },

  async run(
    { query, property, date, view = date === undefined ? undefined : "in_house", ...paging },
    context,
  ) {
    const { scope, caller } = context;
    const hotels = await findHotels(property, context);

    // Models send "" for a filter that they do not need.
    const page = await new BookingSearch(scope).search(
      { query: view && query === "" ? undefined : query, view, date, hotels },
      paging,
    );
    noteBookings(page.items, context);
    const allowances = caller.guest === null ? await allowancesOn(page.items, context) : [];
    const bookings = page.items.map((booking, place) => valuesOf(booking, allowances[place], context));
    const empty = page.totalCount === 0 ? await freshnessAt(hotels, context) : undefined;
    return {
      output: {
        bookings,
        as_of: empty?.asOf ?? oldestAsOf(page.items),
        note: empty ? say`Nothing matches. Notes are not searched. ${empty.caveat}` : null,
        ...pageValues(page),
      },
    };
  },
});
