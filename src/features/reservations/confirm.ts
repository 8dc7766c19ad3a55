import type { Change } from "../../engine/store/database.ts";
import type { ToolContext } from "../../engine/tools/define.ts";
import type { Booking } from "../bookings/index.ts";
import { type HotelRequest, newRequest, Requests } from "../requests/index.ts";
import { NEW_BOOKING, type PaymentMethod } from "./rules/reservations.ts";
import { Reservations, type Reserved } from "./store/reservations.ts";

/**
 * Confirms a hold, live or lapsed, and puts a stay on the to-post list. Any other booking keeps its status.
 * Whoever calls it makes sure that the room is still there.
 */
export function planConfirmation(
  booking: Booking,
  reserved: Reserved,
  method: PaymentMethod,
  context: Pick<ToolContext, "scope" | "features" | "now">,
): Change[] {
  const { kind, item, pmsBookingId } = reserved.reservation;
  const isHold = booking.status === "pending" || booking.status === "lapsed";
  const fields = isHold ? ({ status: "confirmed", holdExpiresAt: null } as const) : {};
  const isToEnter = isHold && kind === "stay" && pmsBookingId === null;
  const details = `${booking.bookingId} was booked here: ${item}, ${booking.checkIn} to ${booking.checkOut}.`;
  return [
    ...new Reservations(context.scope).amend(booking, fields, { paymentMethod: method }),
    ...(isToEnter ? new Requests(context).add(itemOn(booking, NEW_BOOKING, details, context.now)) : []),
  ];
}

/** An item for the to-post list that nobody asked for, so that no guest takes it for their own. */
export function itemOn(
  { groupId, bookingId, hotel }: Booking,
  kind: string,
  details: string,
  now: string,
): HotelRequest {
  const item = newRequest(
    hotel,
    { kind, details, amountMinor: null, status: "approved" },
    { caller: { groupId, personId: "the server", role: "admin" }, now },
  );
  return { ...item, bookingId, grantedBy: item.askedBy, grantedAt: now };
}
