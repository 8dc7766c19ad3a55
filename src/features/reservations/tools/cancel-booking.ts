import { freeText } from "../../../engine/tools/arguments.ts";
import { defineWrite } from "../../../engine/tools/define.ts";
import { bookingArguments, findBooking } from "../../bookings/index.ts";
import { checkCancellation } from "../changes/balance.ts";
import { changeFields, planBookingChange, replayBookingChange } from "../changes/filing.ts";

export const cancelBooking = defineWrite({
  name: "cancel_booking",
  title: "Cancel a booking",
  description:
    "Asks to cancel a booking. Nothing changes until a manager approves at approval_url. The click also refunds a free cancellation.",
  toolset: "reservations",
  permission: "bookings:cancel",
  instead: "request_cancellation",
  tier: 4,
  refusals: ["not_found", "conflict"],
  input: { ...bookingArguments, reason: freeText("Why it is cancelled.") },
  output: changeFields,
  example: { booking_id: "BK-7001", reason: "The guest can no longer travel." },

  async plan({ reason, ...named }, context) {
    const booking = await findBooking(named, context);
    await checkCancellation(booking, context);
    return planBookingChange(booking, { kind: "cancellation", details: reason, amountMinor: null }, context);
  },

  isOver: ({ state }) => state === "closed",
  replay: replayBookingChange,
});
