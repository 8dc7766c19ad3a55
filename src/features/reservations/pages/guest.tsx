// What the pay page and the confirmation have in common.

import type { Child } from "hono/jsx";
import { Facts, type Markup, Notice } from "../../../engine/pages/components.tsx";
import { showDate, showWord } from "../../../engine/pages/format.ts";
import { formatMoneyForPeople, type Money } from "../../../kernel/money.ts";
import type { Booking } from "../../bookings/index.ts";
import type { Reserved } from "../store/reservations.ts";

export const ENDED_TITLES: Readonly<Record<string, string>> = {
  lapsed: "Your hold has ended",
  cancelled: "Your booking is cancelled",
};

export function Booked({
  of: { booking, reservation, travelers },
  more,
}: {
  of: Reserved & { readonly booking: Booking };
  more?: Readonly<Record<string, Child>>;
}): Markup {
  const isStay = reservation.kind === "stay";
  const [from, to] = [showDate(booking.checkIn), showDate(booking.checkOut)];
  const what = isStay
    ? { Room: reservation.item, "Check-in": from, "Check-out": to }
    : { [showWord(reservation.kind)]: reservation.item, Leaves: from, Arrives: to };
  const names = travelers.map(({ name, seat }) => (seat === null ? name : `${name} (seat ${seat})`));
  return (
    <Facts
      of={{
        Booking: booking.bookingId,
        ...what,
        For: names.join(", "),
        Party: isStay && partyOf(booking),
        ...more,
      }}
    />
  );
}

function partyOf({ adults, children }: Booking): string | null {
  const counts = [
    adults && `${adults} ${adults === 1 ? "adult" : "adults"}`,
    children && `${children} ${children === 1 ? "child" : "children"}`,
  ];
  return counts.filter(Boolean).join(", ") || null;
}

export function NotPaidBack({ amount }: { amount: Money }): Markup {
  return (
    <Notice tone="warn">
      {formatMoneyForPeople(amount)} could not be paid back to your card. Please contact the hotel.
    </Notice>
  );
}
