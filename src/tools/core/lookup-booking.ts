import { emailField } from "../../domain/fields.ts";
import { moneyOrNull } from "../../domain/money.ts";
import { invalid } from "../../domain/refusal.ts";
import { defineRead } from "../define.ts";
import { everyone, list, money, nullable, only, record, text } from "../shapes.ts";
import { bookingArguments } from "../shared/arguments.ts";
import { bookingNotFound, noteBookings, oldestAsOf } from "../shared/finding.ts";
import { pageArguments, pageFields, pageValues } from "../shared/paging.ts";

const bookingView = record({
  booking_id: everyone(text),
  property: everyone(text),
  check_in: everyone(text),
  check_out: everyone(text),
  room_type: everyone(nullable(text)),
  status: everyone(text),
  guest_name: only("front_desk", "manager")(text),
  guest_email: only("front_desk", "manager")(nullable(text)),
  phone_last4: only("front_desk")(nullable(text)),
  phone: only("manager")(nullable(text)),
  rate: only("manager")(nullable(money), "For one night."),
  notes: only("manager")(nullable(text)),
});

export const lookupBooking = defineRead({
  name: "lookup_booking",
  title: "Look up a booking",
  description:
    "Finds bookings by id or by the guest's email, latest arrival first. Give at least one of the two.",
  toolset: "core",
  permission: "bookings:read",
  refusals: ["not_found"],
  input: {
    booking_id: bookingArguments.booking_id.optional(),
    guest_email: emailField.optional().describe("The email on the booking."),
    property: bookingArguments.property,
    ...pageArguments,
  },
  output: { bookings: everyone(list(bookingView)), as_of: everyone(nullable(text)), ...pageFields },
  example: { booking_id: "BR-1042" },

  async run({ booking_id, guest_email, property, ...paging }, context) {
    if (booking_id === undefined && guest_email === undefined) throw invalid`Give booking_id or guest_email.`;
    const filter = { bookingId: booking_id, guestEmail: guest_email, propertyId: property?.toLowerCase() };
    const page = await context.store.bookings.list(filter, paging);
    if (page.totalCount === 0) throw bookingNotFound();
    noteBookings(page.items, context);
    const bookings = page.items.map((booking) => ({
      booking_id: booking.bookingId,
      property: booking.propertyId,
      check_in: booking.checkIn,
      check_out: booking.checkOut,
      room_type: booking.roomType,
      status: booking.status,
      guest_name: booking.guestName,
      guest_email: booking.guestEmail,
      phone_last4: booking.phone?.replace(/\D/g, "").slice(-4) || null,
      phone: booking.phone,
      rate: moneyOrNull(booking.rateMinor, booking.hotel.currency),
      notes: booking.notes,
    }));
    return { output: { bookings, as_of: oldestAsOf(page.items), ...pageValues(page) } };
  },
});
