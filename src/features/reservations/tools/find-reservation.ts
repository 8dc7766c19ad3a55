import type { ToolContext } from "../../../engine/tools/define.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { type Booking, findBooking } from "../../bookings/index.ts";
import { Reservations, type Reserved } from "../store/reservations.ts";

/** For tools that change only a booking that was made here. */
export async function findReservation(
  named: Parameters<typeof findBooking>[0],
  context: ToolContext,
): Promise<Reserved & { readonly booking: Booking }> {
  const booking = await findBooking(named, context);
  const reserved = await new Reservations(context.scope).of(booking);
  if (reserved === undefined) {
    throw invalid`This booking is kept in the hotel's own system, so it cannot be changed here. Ask the hotel's staff.`;
  }
  return { ...reserved, booking };
}
