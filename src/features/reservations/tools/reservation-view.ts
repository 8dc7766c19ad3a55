import type { ToolContext } from "../../../engine/tools/define.ts";
import {
  everyone,
  integer,
  list,
  money,
  nullable,
  record,
  sentence,
  staff,
  text,
  type ValuesOf,
} from "../../../engine/tools/shapes.ts";
import { localTime } from "../../../kernel/dates.ts";
import { moneyOrNull } from "../../../kernel/money.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import { type Booking, findBooking } from "../../bookings/index.ts";
import { Credits, type Refunds } from "../../credits/index.ts";
import { receiptLinkOf } from "../receipt-link.ts";
import { nextStepOnHold } from "../rules/offer-payment.ts";
import type { ReservationKind } from "../rules/reservations.ts";
import { describeTerms } from "../rules/terms.ts";
import { Reservations, type Reserved, receivedOn } from "../store/reservations.ts";

const traveler = record({
  name: everyone(text),
  email: staff(nullable(text)),
  seat: everyone(nullable(text)),
});

export const reservationFields = {
  booking_id: everyone(text),
  property: everyone(text),
  kind: everyone(text, "stay, flight or train."),
  status: everyone(text),
  check_in: everyone(text, "On a journey, the day it leaves."),
  check_out: everyone(text, "On a journey, the day it arrives."),
  room_type: everyone(nullable(text)),
  journey_id: everyone(nullable(text)),
  travelers: everyone(list(traveler), "The lead first. Empty for a booking from the PMS."),
  seat: everyone(nullable(text), "The lead traveler's."),
  price: everyone(nullable(money), "Before the coupon and points."),
  coupon: everyone(nullable(text)),
  discount: everyone(nullable(money), "What the coupon takes off."),
  points: everyone(nullable(integer)),
  points_value: everyone(nullable(money)),
  total: everyone(nullable(money)),
  cancellation_terms: everyone(nullable(sentence), "As it was sold. null for a booking from the PMS."),
  payment_method: everyone(nullable(text)),
  paid: everyone(nullable(money), "Money received. null for a booking from the PMS, where it is unknown."),
  refunded: everyone(nullable(money), "Paid back."),
  refund_pending: everyone(nullable(money), "Approved, and still to be paid back."),
  hold_expires_at: everyone(nullable(text), "When it lapses, unless it is paid first."),
  receipt_url: everyone(nullable(sentence), "A printable confirmation, for the guest alone."),
  next_step: everyone(nullable(sentence)),
};

export type ReservationValues = ValuesOf<typeof reservationFields>;

/** The part of a booking that is shown, which a plan knows before the row exists. */
export type ShownBooking = Pick<
  Booking,
  "bookingId" | "hotel" | "status" | "checkIn" | "checkOut" | "roomType" | "totalMinor" | "holdExpiresAt"
>;

/** `reserved` is undefined for a booking from the PMS. */
export function reservationValues(
  booking: ShownBooking,
  reserved: Reserved | undefined,
  refunds: Refunds,
  { link, now }: ToolContext,
): ReservationValues {
  const { propertyId, currency, timeZone } = booking.hotel;
  const reservation = reserved?.reservation;
  return {
    booking_id: booking.bookingId,
    property: propertyId,
    kind: reservation?.kind ?? "stay",
    status: booking.status,
    check_in: booking.checkIn,
    check_out: booking.checkOut,
    room_type: booking.roomType,
    journey_id: reservation && reservation.kind !== "stay" ? reservation.item : null,
    travelers: reserved?.travelers ?? [],
    seat: reserved?.travelers[0]?.seat ?? null,
    price: moneyOrNull(reservation?.priceMinor ?? null, currency),
    coupon: reservation?.couponCode ?? null,
    discount: moneyOrNull(reservation?.discountMinor ?? null, currency),
    points: reservation?.points ?? null,
    points_value: moneyOrNull(reservation?.pointsMinor ?? null, currency),
    total: moneyOrNull(booking.totalMinor, currency),
    cancellation_terms: reservation ? describeTerms(reservation, localTime(now, timeZone).date) : null,
    payment_method: reservation?.paymentMethod ?? null,
    paid: moneyOrNull(reserved ? receivedOn(reserved) : null, currency),
    refunded: moneyOrNull(refunds.paidBackMinor, currency),
    refund_pending: moneyOrNull(refunds.pendingMinor, currency),
    hold_expires_at: booking.status === "pending" ? booking.holdExpiresAt : null,
    receipt_url:
      reserved && booking.status !== "pending"
        ? link(...receiptLinkOf({ propertyId, bookingId: booking.bookingId }, now))
        : null,
    next_step: reservation ? nextStepOn(booking, reservation.kind) : null,
  };
}

function nextStepOn({ status, hotel, totalMinor }: ShownBooking, kind: ReservationKind): Sentence | null {
  if (status === "pending") return nextStepOnHold(kind, hotel, totalMinor);
  if (status === "lapsed") return say`The hold ended unpaid. Search again and make a new booking.`;
  return null;
}

export async function replayReservation(ref: string, context: ToolContext): Promise<ReservationValues> {
  const [property, bookingId = ""] = ref.split("/");
  const { booking, ...reserved } = await findReservation({ booking_id: bookingId, property }, context);
  return valuesWithRefunds(booking, reserved, context);
}

export async function valuesWithRefunds(
  booking: Booking,
  reserved: Reserved,
  context: ToolContext,
): Promise<ReservationValues> {
  return reservationValues(booking, reserved, await new Credits(context.scope).refundsOn(booking), context);
}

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
