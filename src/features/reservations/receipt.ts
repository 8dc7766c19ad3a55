import { z } from "zod";
import { defineOperation } from "../../engine/pipeline/operation.ts";
import type { Work } from "../../engine/pipeline/recorded.ts";
import { deadLink } from "../../engine/signed-links.ts";
import { localTime } from "../../kernel/dates.ts";
import { type Booking, Bookings } from "../bookings/index.ts";
import { Credits, type Refunds } from "../credits/index.ts";
import { type HotelRequest, hasComeBack, isTakenBack, Requests, stateOf } from "../requests/index.ts";
import { dayAsked } from "./changes/settlement.ts";
import { PAYMENT_RETURN } from "./rules/reservations.ts";
import { Reservations, type Reserved } from "./store/reservations.ts";

export interface Receipt extends Reserved {
  readonly booking: Booking;
  readonly refunds: Refunds;
  /** The part of the pending refunds that could not be sent. */
  readonly failedRefundMinor: number;
  /** One for each payment that the booking could not take. */
  readonly returns: readonly HotelRequest[];
  /** The day on which its cancellation was asked for, if it was asked for here. */
  readonly cancelledOn: string | undefined;
  /** The hotel's date. */
  readonly today: string;
}

/** Only for the facts of a signed link, which is all the right that its holder has. */
export const viewReceipt = defineOperation({
  name: "receipt.view",
  who: ["anonymous"],
  input: { propertyId: z.string(), bookingId: z.string() },
  async run(ref, { scope, now, note, services }): Promise<Work<Receipt>> {
    const booking = await new Bookings(scope).find(ref);
    const reserved = booking?.erasedAt === null ? await new Reservations(scope).of(booking) : undefined;
    if (booking === undefined || reserved === undefined) throw deadLink();
    note({ property: ref.propertyId, booking: ref.bookingId });
    const [refunds, requests] = await Promise.all([
      new Credits(scope).refundsOn(booking),
      new Requests({ scope, features: services.features }).onBooking(booking),
    ]);
    const ofKind = (wanted: string): HotelRequest[] => requests.filter(({ kind }) => kind === wanted);
    const cancellation = ofKind("cancellation").find(
      (one) => stateOf(one.status) !== "waiting" && !isTakenBack(one),
    );
    return {
      result: {
        ...reserved,
        booking,
        refunds,
        failedRefundMinor: failedToPayBack(ofKind("refund")),
        returns: ofKind(PAYMENT_RETURN),
        cancelledOn: cancellation && dayAsked(cancellation, booking),
        today: localTime(now, booking.hotel.timeZone).date,
      },
    };
  },
});

/** What could not be sent, and now waits for staff. */
export function failedToPayBack(requests: readonly HotelRequest[]): number {
  return requests
    .filter((request) => stateOf(request.status) === "granted" && hasComeBack(request))
    .reduce((sum, { amountMinor }) => sum + (amountMinor ?? 0), 0);
}
