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
  const { kind, pmsBookingId } = reserved.reservation;
  const isHold = booking.status === "pending" || booking.status === "lapsed";
  const fields = isHold ? ({ status: "confirmed", holdExpiresAt: null } as const) : {};
  const isToEnter = isHold && kind === "stay" && pmsBookingId === null;
  return [
    ...new Reservations(context.scope).amend(booking, fields, { paymentMethod: method }),
    ...(isToEnter ? new Requests(context).add(itemFor(booking, reserved, context.now)) : []),
  ];
}

/** It has no amount, since nothing is given away, and no asker, so that no guest takes it for their own. */
function itemFor(booking: Booking, { reservation }: Reserved, now: string): HotelRequest {
  const { groupId, bookingId, checkIn, checkOut, hotel } = booking;
  const details = `${bookingId} was booked here: ${reservation.item}, ${checkIn} to ${checkOut}.`;
  const item = newRequest(
    hotel,
    { kind: NEW_BOOKING, details, amountMinor: null, status: "approved" },
    { caller: { groupId, personId: "the server", role: "admin" }, now },
  );
  return { ...item, bookingId, grantedAt: now };
}
