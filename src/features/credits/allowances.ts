import type { ToolContext } from "../../engine/tools/define.ts";
import type { BookingRef } from "../../kernel/caller.ts";
import { type Money, money } from "../../kernel/money.ts";
import type { Booking } from "../bookings/index.ts";
import { Requests } from "../requests/index.ts";
import { creditHold, creditRulesAt } from "./check.ts";
import { assistantLimit, type CreditHold, givenBack, headroom } from "./rules.ts";
import { Credits } from "./store.ts";

/** Where a booking's credits stand for the caller. */
export interface Allowance {
  readonly soFar: Money;
  /** The most that they could issue now without anyone's approval. */
  readonly mayIssue: Money;
  readonly hold: CreditHold | null;
}

/** One for each booking, in order, from two queries however many there are. */
export async function allowancesOn(bookings: readonly Booking[], context: ToolContext): Promise<Allowance[]> {
  if (bookings.length === 0) return [];
  const { scope, now } = context;
  const [sums, requests] = await Promise.all([
    new Credits(scope).soFarOnEach(bookings, now),
    new Requests(context).onBookings(bookings),
  ]);
  const requestsOn = Map.groupBy(requests, keyOf);
  return sums.map(({ booking, soFar }) => {
    const { hotel, totalMinor } = booking;
    const hold = creditHold(booking, requestsOn.get(keyOf(booking)) ?? []);
    const leftOfTotal = Math.max(0, (totalMinor ?? 0) - givenBack(soFar));
    const mayIssue = hold
      ? 0
      : Math.min(
          headroom(assistantLimit(creditRulesAt(hotel, context), context.caller.role), soFar),
          leftOfTotal,
        );
    return {
      soFar: money(soFar.onBookingMinor, hotel.currency),
      mayIssue: money(mayIssue, hotel.currency),
      hold,
    };
  });
}

function keyOf({
  propertyId,
  bookingId,
}: Pick<BookingRef, "propertyId"> & { bookingId: string | null }): string {
  return JSON.stringify([propertyId, bookingId]);
}
