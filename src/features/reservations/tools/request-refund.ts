import { amountArgument, freeText } from "../../../engine/tools/arguments.ts";
import { defineWrite } from "../../../engine/tools/define.ts";
import { toMinor } from "../../../kernel/amounts.ts";
import { bookingArguments, findBooking } from "../../bookings/index.ts";
import { isTakenBack } from "../../requests/index.ts";
import { balanceOf, checkRefund } from "../changes/balance.ts";
import { changeFields, planBookingChange, replayBookingChange } from "../changes/filing.ts";

export const requestRefund = defineWrite({
  name: "request_refund",
  title: "Ask for a refund",
  description:
    "Asks for money paid on a booking to be given back, at most what was received. A manager who did not ask decides in the console.",
  toolset: "reservations",
  permission: "refunds:request",
  tier: 3,
  refusals: ["not_found", "conflict"],
  input: {
    ...bookingArguments,
    amount: amountArgument("In the booking's currency."),
    reason: freeText("Why it is owed."),
  },
  output: changeFields,
  example: { booking_id: "BK-7001", amount: 40, reason: "The pool was closed." },

  async plan({ amount, reason, ...named }, context) {
    const booking = await findBooking(named, context);
    const amountMinor = toMinor(amount, booking.hotel.currency);
    checkRefund(amountMinor, await balanceOf(booking, context), context);
    return planBookingChange(booking, { kind: "refund", details: reason, amountMinor }, context);
  },

  isOver: isTakenBack,
  replay: replayBookingChange,
});
