export { BOOKING_ROUTE, bookingPath, type NamedBooking } from "./paths.ts";
export { BookingStatusBadge } from "./status.tsx";
