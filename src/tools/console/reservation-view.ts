import { money as inCurrency, type Money, moneyOrNull } from "../../domain/money.ts";
import type { Booking } from "../../store/bookings.ts";
import type { ToolContext } from "../define.ts";
import { integer, list, money, nullable, record, staff, text, type ValuesOf } from "../shapes.ts";
import { accountOf } from "../shared/undoing.ts";

const traveler = record({ name: staff(text), email: staff(nullable(text)), seat: staff(nullable(text)) });

const payment = record({
  reference: staff(text),
  amount: staff(money),
  recorded_by: staff(text),
  recorded_at: staff(text),
});

export const reservationFields = {
  kind: staff(text),
  item: staff(text, "The room type, or the journey's id."),
  hold_expires_at: staff(nullable(text), "While it is pending."),
  travelers: staff(list(traveler), "The lead first."),
  price: staff(money),
  coupon: staff(nullable(text)),
  discount: staff(money),
  points: staff(integer),
  points_value: staff(money),
  override: staff(nullable(money)),
  total: staff(nullable(money)),
  payment_method: staff(nullable(text)),
  payments: staff(list(payment)),
  paid: staff(money),
  refunded: staff(money),
};

/** null for a booking that came from the PMS. */
export async function reservationValues(
  booking: Booking,
  context: ToolContext,
): Promise<ValuesOf<typeof reservationFields> | null> {
  const { reserved, receivedMinor, soFar } = await accountOf(booking, context);
  if (reserved === undefined) return null;
  const { reservation, travelers, payments } = reserved;
  const { currency } = booking.hotel;
  const amount = (amountMinor: number): Money => inCurrency(amountMinor, currency);
  const names = await context.store.namesOf(payments.map(({ recordedBy }) => recordedBy));
  return {
    kind: reservation.kind,
    item: reservation.item,
    hold_expires_at: booking.status === "pending" ? booking.holdExpiresAt : null,
    travelers,
    price: amount(reservation.priceMinor),
    coupon: reservation.couponCode,
    discount: amount(reservation.discountMinor),
    points: reservation.points,
    points_value: amount(reservation.pointsMinor),
    override: moneyOrNull(reservation.overrideMinor, currency),
    total: moneyOrNull(booking.totalMinor, currency),
    payment_method: reservation.paymentMethod,
    payments: payments.map(({ reference, amountMinor, recordedBy, recordedAt }) => ({
      reference,
      amount: amount(amountMinor),
      recorded_by: names.get(recordedBy) ?? recordedBy,
      recorded_at: recordedAt,
    })),
    paid: amount(receivedMinor),
    refunded: amount(soFar.refundedMinor),
  };
}
