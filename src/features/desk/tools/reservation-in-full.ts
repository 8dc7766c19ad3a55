import type { ToolContext } from "../../../engine/tools/define.ts";
import { flag, list, money, record, staff, text, type ValuesOf } from "../../../engine/tools/shapes.ts";
import { money as inCurrency } from "../../../kernel/money.ts";
import { DEFAULT_PAGE_SIZE } from "../../../kernel/paging.ts";
import { Staff } from "../../access/index.ts";
import type { Booking } from "../../bookings/index.ts";
import { Credits } from "../../credits/index.ts";
import { RETURN_KIND } from "../../payments/index.ts";
import { Requests, requestRowFields, requestRowValues } from "../../requests/index.ts";
import { Reservations, reservationFields, reservationValues } from "../../reservations/index.ts";

const payment = record({
  reference: staff(text),
  amount: staff(money),
  recorded_by: staff(text),
  recorded_at: staff(text),
});

export const reservationInFull = {
  ...reservationFields,
  is_overridden: staff(flag, "True when a manager set the total."),
  payments: staff(list(payment), "Oldest first."),
  returns: staff(list(record(requestRowFields)), "Of card payments that the booking could not take."),
};

/** null for a booking that came from the PMS. */
export async function oneReservationInFull(
  booking: Booking,
  context: ToolContext,
): Promise<ValuesOf<typeof reservationInFull> | null> {
  const reserved = await new Reservations(context.scope).of(booking);
  if (reserved === undefined) return null;
  const payments = reserved.payments.toSorted((a, b) => a.recordedAt.localeCompare(b.recordedAt));
  const names = await new Staff(context.scope).namesOf(payments.map(({ recordedBy }) => recordedBy));
  const { propertyId, bookingId } = booking;
  const returns = await new Requests(context).list(
    { propertyId, bookingId, kinds: [RETURN_KIND.kind], oldestFirst: true },
    { limit: DEFAULT_PAGE_SIZE },
  );
  return {
    ...reservationValues(booking, reserved, await new Credits(context.scope).refundsOn(booking), context),
    is_overridden: reserved.reservation.overrideMinor !== null,
    returns: returns.items.map((request) => requestRowValues(request, context)),
    payments: payments.map(({ reference, amountMinor, recordedBy, recordedAt }) => ({
      reference,
      amount: inCurrency(amountMinor, booking.hotel.currency),
      recorded_by: names.get(recordedBy) ?? recordedBy,
      recorded_at: recordedAt,
    })),
  };
}
