import { z } from "zod";
import { defineRead } from "../../../engine/tools/define.ts";
import { pageArguments, pageFields, pageValues } from "../../../engine/tools/paging.ts";
import {
  everyone,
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
import { businessDate } from "../../../kernel/dates.ts";
import { dateField } from "../../../kernel/fields.ts";
import {
  type Booking,
  bookingFields,
  bookingValues,
  noteBookings,
  STAY_VIEWS,
} from "../../bookings/index.ts";
import { type Allowance, allowancesOn, HOLD_REASONS } from "../../credits/index.ts";
import { findHotel, oldestAsOf, Properties, propertyArgument } from "../../hotels/index.ts";
import { BookingSearch } from "../store.ts";

const fields = {
  ...bookingFields,
  room: staff(nullable(text)),
  adults: staff(nullable(integer)),
  children: staff(nullable(integer)),
  reference: staff(nullable(text), "The booking site's number."),
  credits_so_far: staff(nullable(money), "Granted by anyone, and not reversed."),
  may_still_issue: staff(nullable(money), "The most you can credit now without approval."),
  credit_hold: staff(nullable(sentence), "Why any credit would wait for a manager."),
};

function valuesOf(booking: Booking, allowance: Allowance | undefined): ValuesOf<typeof fields> {
  return {
    ...bookingValues(booking),
    room: booking.room,
    adults: booking.adults,
    children: booking.children,
    reference: booking.reference,
    credits_so_far: allowance?.soFar ?? null,
    may_still_issue: allowance?.mayIssue ?? null,
    credit_hold: allowance?.hold ? HOLD_REASONS[allowance.hold] : null,
  };
}

export const listBookings = defineRead({
  name: "list_bookings",
  title: "Find bookings",
  description:
    "Finds bookings by name, room, email, id or a booking site's reference, or lists a day's arrivals, in-house guests or departures. Latest arrival first. For who is in a room tonight, give the room and the view in_house.",
  toolset: "desk",
  permission: "bookings:read",
  refusals: ["not_found"],
  input: {
    query: z.string().trim().max(254).optional().describe("Such as okafor or 214. Every word must match."),
    property: propertyArgument.optional(),
    view: z.enum(STAY_VIEWS).optional().describe("in_house is those staying that night."),
    date: dateField
      .optional()
      .describe("The view's day, by default the hotel's today. Alone, it means in_house."),
    ...pageArguments,
  },
  output: { bookings: everyone(list(record(fields))), as_of: everyone(nullable(text)), ...pageFields },
  example: { query: "BR-1042" },

  async run(
    { query, property, date, view = date === undefined ? undefined : "in_house", ...paging },
    context,
  ) {
    const { scope, caller, now } = context;
    const hotels =
      property === undefined ? await new Properties(scope).all() : [await findHotel(property, context)];
    const days = Object.fromEntries(
      hotels.map((hotel) => [hotel.propertyId, date ?? businessDate(now, hotel)]),
    );
    // Models send "" for a filter that they do not need.
    const page = await new BookingSearch(scope).search(
      { query: view && query === "" ? undefined : query, view, days },
      paging,
    );
    noteBookings(page.items, context);
    const allowances = caller.guest === null ? await allowancesOn(page.items, context) : [];
    const bookings = page.items.map((booking, place) => valuesOf(booking, allowances[place]));
    return { output: { bookings, as_of: oldestAsOf(page.items), ...pageValues(page) } };
  },
});
