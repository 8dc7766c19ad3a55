import { z } from "zod";
import { defineOperation } from "../../engine/pipeline/operation.ts";
import type { Work } from "../../engine/pipeline/recorded.ts";
import { deadLink } from "../../engine/signed-links.ts";
import { localTime } from "../../kernel/dates.ts";
import { type Booking, Bookings } from "../bookings/index.ts";
import { Credits, type Refunds } from "../credits/index.ts";
import { Reservations, type Reserved } from "./store/reservations.ts";

export interface Receipt extends Reserved {
  readonly booking: Booking;
  readonly refunds: Refunds;
  /** The hotel's date. */
  readonly today: string;
}

/** Only for the facts of a signed link, which is all the right that its holder has. */
export const viewReceipt = defineOperation({
  name: "receipt.view",
  who: ["anonymous"],
  input: { propertyId: z.string(), bookingId: z.string() },
  async run(ref, { scope, now, note }): Promise<Work<Receipt>> {
    const booking = await new Bookings(scope).find(ref);
    const reserved = booking?.erasedAt === null ? await new Reservations(scope).of(booking) : undefined;
    if (booking === undefined || reserved === undefined) throw deadLink();
    note({ property: ref.propertyId, booking: ref.bookingId });
    const refunds = await new Credits(scope).refundsOn(booking);
    return { result: { ...reserved, booking, refunds, today: localTime(now, booking.hotel.timeZone).date } };
  },
});
