import { fingerprintArgument } from "../../../engine/tools/arguments.ts";
import { defineWrite } from "../../../engine/tools/define.ts";
import { conflict } from "../../../kernel/refusal.ts";
import { Bookings, bookingArguments, findBooking } from "../../bookings/index.ts";
import { Requests } from "../../requests/index.ts";
import { suspectTextOn } from "../suspect-text.ts";

export const clearBookingText = defineWrite({
  name: "clear_booking_text",
  title: "Clear a booking's text",
  description:
    "Records that a manager has read the booking's suspect text, which then no longer holds its credits. What assistants see of it does not change.",
  toolset: "console",
  permission: "bookings:clear",
  tier: 2,
  refusals: ["not_found", "conflict"],
  input: { ...bookingArguments, seen: fingerprintArgument },
  output: {},
  example: { booking_id: "ML-2001", seen: "0".repeat(64) },

  async plan({ seen, ...named }, context) {
    const bookings = new Bookings(context.scope);
    const booking = await findBooking(named, context);
    if (seen !== suspectTextOn(booking, await new Requests(context).onBooking(booking))?.fingerprint) {
      throw conflict`The text changed after you opened the page, so nothing was cleared. Read it again.`;
    }
    context.note({ detail: "cleared" });
    return {
      ref: seen,
      output: {},
      changes: [bookings.unchanged(booking), bookings.clearText(booking, seen)],
    };
  },

  replay: async () => ({}),
});
