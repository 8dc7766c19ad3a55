import type { ToolContext } from "../../../engine/tools/define.ts";
import { bookingIdField } from "../../../kernel/fields.ts";
import { MAX_PAGE_SIZE } from "../../../kernel/paging.ts";
import { invalid, notFound, type Refusal } from "../../../kernel/refusal.ts";
import { propertyArgument } from "../../hotels/index.ts";
import { type Booking, Bookings } from "../store.ts";

export function bookingNotFound(): Refusal {
  return notFound`No such booking. Check the id or email, and the hotel if you gave one.`;
}

export async function findBooking(
  input: { booking_id: string; property?: string | undefined },
  context: ToolContext,
): Promise<Booking> {
  const filter = { bookingId: input.booking_id, propertyId: input.property?.toLowerCase() };
  const { items } = await new Bookings(context.scope).list(filter, { limit: MAX_PAGE_SIZE });
  const exact = items.filter((booking) => booking.bookingId === input.booking_id);
  const matches = exact.length > 0 ? exact : items;
  const [booking] = matches;
  if (booking === undefined) throw bookingNotFound();
  if (matches.length > 1) {
    const hotels = matches.map((match) => match.propertyId).join(", ");
    throw invalid`That booking id exists at several hotels. Add property, one of: ${hotels}.`;
  }
  noteBookings(matches, context);
  return booking;
}

/** Puts the bookings that a result shows into the audit record. */
export function noteBookings(shown: readonly Booking[], { note }: ToolContext): void {
  const [first] = shown;
  if (first === undefined) return;
  if (shown.every((booking) => booking.propertyId === first.propertyId)) note({ property: first.propertyId });
  if (shown.length === 1) note({ booking: first.bookingId });
  else note({ bookings: shown.map((booking) => `${booking.propertyId}/${booking.bookingId}`) });
}

export const bookingArguments = {
  booking_id: bookingIdField.describe("The booking's id, such as BR-1042."),
  property: propertyArgument
    .optional()
    .describe("The hotel's id. Needed only when two hotels share the booking id."),
};
