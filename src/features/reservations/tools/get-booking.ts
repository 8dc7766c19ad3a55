import { defineRead } from "../../../engine/tools/define.ts";
import { everyone, nullable, text } from "../../../engine/tools/shapes.ts";
import {
  bookingArguments,
  bookingDetailFields,
  bookingDetails,
  bookingFields,
  findBooking,
} from "../../bookings/index.ts";
import { Credits } from "../../credits/index.ts";
import { Reservations } from "../store/reservations.ts";
import { reservationFields, reservationValues } from "./reservation-view.ts";

export const getBooking = defineRead({
  name: "get_booking",
  title: "See where a booking stands",
  description:
    "Shows where a stay, flight or train booking stands: room, total, notes, travelers, what was paid and refunded, and when its hold ends.",
  toolset: "reservations",
  permission: "bookings:read",
  refusals: ["not_found"],
  input: bookingArguments,
  output: {
    ...reservationFields,
    ...bookingDetailFields,
    guest_name: bookingFields.guest_name,
    as_of: everyone(nullable(text), "When it was imported from the PMS. null for a booking made here."),
  },
  example: { booking_id: "BK-7001" },

  async run(named, context) {
    const booking = await findBooking(named, context);
    const [reserved, refunds] = await Promise.all([
      new Reservations(context.scope).of(booking),
      new Credits(context.scope).refundsOn(booking),
    ]);
    const values = reservationValues(booking, reserved, refunds, context);
    return {
      output: {
        ...values,
        ...bookingDetails(booking, context),
        guest_name: booking.guestName,
        as_of: reserved ? null : booking.asOf,
      },
    };
  },
});
