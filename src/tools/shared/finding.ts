// Resolves what an argument names. Anything outside the caller's scope is refused exactly as if it did not exist.

import type { ToolContext } from "../../engine/tools/define.ts";
import { MAX_PAGE_SIZE } from "../../kernel/paging.ts";
import { invalid, notFound, type Refusal } from "../../kernel/refusal.ts";
import type { Booking } from "../../store/bookings.ts";
import type { HotelRequest, NamedRequest } from "../../store/requests.ts";

export function bookingNotFound(): Refusal {
  return notFound`No such booking. Check the id or email, and the hotel if you gave one.`;
}

export async function findBooking(
  input: { booking_id: string; property?: string | undefined },
  context: ToolContext,
): Promise<Booking> {
  const filter = { bookingId: input.booking_id, propertyId: input.property?.toLowerCase() };
  const { items } = await context.store.bookings.list(filter, { limit: MAX_PAGE_SIZE });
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

export async function findRequest(requestId: string, { store, note }: ToolContext): Promise<NamedRequest> {
  const request = await store.requests.find(requestId);
  if (request === undefined) throw notFound`No such request. Check the id.`;
  note({ property: request.propertyId, request: request.requestId });
  if (request.bookingId !== null) note({ booking: request.bookingId });
  return request;
}

export async function bookingOf(
  { propertyId, bookingId }: HotelRequest,
  { store }: ToolContext,
): Promise<Booking> {
  const booking = bookingId === null ? undefined : await store.bookings.find({ propertyId, bookingId });
  if (booking === undefined) throw bookingNotFound();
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
