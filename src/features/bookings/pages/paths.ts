/** A booking as tools name it, and as the routes' parameters do. */
export interface NamedBooking {
  readonly property: string;
  readonly booking_id: string;
}

export const BOOKING_ROUTE = "/:property/:booking_id";

export function bookingPath(base: string, { property, booking_id }: NamedBooking): string {
  return `${base}/bookings/${encodeURIComponent(property)}/${encodeURIComponent(booking_id)}`;
}
