import { z } from "zod";
import { freeText, MAX_AMOUNT } from "../../../engine/tools/arguments.ts";
import { defineWrite } from "../../../engine/tools/define.ts";
import { toMinor } from "../../../kernel/amounts.ts";
import { bookingArguments, findBooking } from "../../bookings/index.ts";
import { isTakenBack } from "../../requests/index.ts";
import { balanceOf, checkNewTotal } from "../changes/balance.ts";
import { changeFields, planBookingChange, replayBookingChange } from "../changes/filing.ts";

export const overridePrice = defineWrite({
  name: "override_price",
  title: "Override a booking's price",
  description:
    "Asks to set a booking's total. Nothing changes until a manager approves at approval_url. It refunds nothing.",
  toolset: "reservations",
  permission: "bookings:override",
  tier: 4,
  refusals: ["not_found", "conflict"],
  input: {
    ...bookingArguments,
    total: z.number().min(0).max(MAX_AMOUNT).describe("The new total, in the booking's currency."),
    reason: freeText("Why the price changes."),
  },
  output: changeFields,
  example: { booking_id: "BK-7002", total: 350, reason: "Matching the rate quoted by phone." },

  async plan({ total, reason, ...named }, context) {
    const booking = await findBooking(named, context);
    const amountMinor = toMinor(total, booking.hotel.currency);
    checkNewTotal(amountMinor, await balanceOf(booking, context), context);
    return planBookingChange(booking, { kind: "price_override", details: reason, amountMinor }, context);
  },

  isOver: isTakenBack,
  replay: replayBookingChange,
});
