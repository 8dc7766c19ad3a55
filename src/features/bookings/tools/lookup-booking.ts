import { defineRead } from "../../../engine/tools/define.ts";
import { pageArguments, pageFields, pageValues } from "../../../engine/tools/paging.ts";
import { everyone, list, nullable, record, text } from "../../../engine/tools/shapes.ts";
import { emailField } from "../../../kernel/fields.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { oldestAsOf } from "../../hotels/index.ts";
import { bookingFields, bookingValues } from "./booking-view.ts";
import { bookingArguments, bookingNotFound, listAt, noteBookings } from "./find-booking.ts";

export const lookupBooking = defineRead({
  name: "lookup_booking",
  title: "Look up a booking",
  description:
    "Finds bookings by id or by the guest's email, latest arrival first. Give at least one of the two.",
  toolset: "core",
  permission: "bookings:read",
  // An email can give a page of a hundred bookings, whose notes the guard must read.
  isQuick: ({ guest_email }) => !guest_email,
  refusals: ["not_found"],
  input: {
    booking_id: bookingArguments.booking_id.optional(),
    guest_email: emailField.optional().describe("The email on the booking."),
    property: bookingArguments.property,
    ...pageArguments,
  },
  output: { bookings: everyone(list(record(bookingFields))), as_of: everyone(nullable(text)), ...pageFields },
  example: { booking_id: "BR-1042" },

  async run({ booking_id, guest_email, property, ...paging }, context) {
    if (booking_id === undefined && guest_email === undefined) throw invalid`Give booking_id or guest_email.`;
    const page = await listAt(property, { bookingId: booking_id, guestEmail: guest_email }, paging, context);
    if (page.totalCount === 0) throw bookingNotFound();
    noteBookings(page.items, context);
    const bookings = page.items.map(bookingValues);
    return { output: { bookings, as_of: oldestAsOf(page.items), ...pageValues(page) } };
  },
});
