import { desk, everyone, money, nullable, only, text, type ValuesOf } from "../../../engine/tools/shapes.ts";
import { moneyOrNull } from "../../../kernel/money.ts";
import type { Booking } from "../store/bookings.ts";

export const bookingFields = {
  booking_id: everyone(text),
  property: everyone(text),
  check_in: everyone(text),
  check_out: everyone(text),
  room_type: everyone(nullable(text)),
  status: everyone(text),
  guest_name: desk(text),
  guest_email: desk(nullable(text)),
  phone_last4: only("front_desk")(nullable(text)),
  phone: only("manager")(nullable(text)),
  rate: only("manager")(nullable(money), "For one night."),
  notes: only("manager")(nullable(text)),
};

export function bookingValues(booking: Booking): ValuesOf<typeof bookingFields> {
  return {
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
  };
}
