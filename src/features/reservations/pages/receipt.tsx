import type { Hono } from "hono";
import { Facts, type Markup } from "../../../engine/pages/components.tsx";
import { showDate, showWord } from "../../../engine/pages/format.ts";
import { guestPage, guestRoutes } from "../../../engine/pages/layout.tsx";
import { perform, requesterOf } from "../../../engine/pipeline/operation.ts";
import { outsider } from "../../../engine/pipeline/recorded.ts";
import type { Services } from "../../../engine/services.ts";
import { openSignedLink } from "../../../engine/signed-links.ts";
import { localTime } from "../../../kernel/dates.ts";
import { formatMoneyForPeople, money } from "../../../kernel/money.ts";
import type { Property } from "../../hotels/index.ts";
import { type Receipt, viewReceipt } from "../receipt.ts";
import { RECEIPT } from "../receipt-link.ts";
import { describeTerms } from "../rules/terms.ts";
import { receivedOn } from "../store/reservations.ts";

type Line = readonly [label: string, amountMinor: number];

const TITLES: Readonly<Record<string, string>> = {
  pending: "Your booking is only held",
  lapsed: "Your hold has ended",
  cancelled: "Your booking is cancelled",
};

export function receiptRoutes(services: Services): Hono {
  return guestRoutes().get(`/${RECEIPT}/:group/:token`, async (c) => {
    const {
      group,
      facts: [propertyId, bookingId],
    } = await openSignedLink(services, RECEIPT, c.req.param());
    const visitor = requesterOf(services, group, outsider(group, "anonymous"));
    const receipt = await perform(visitor, viewReceipt, { propertyId, bookingId });
    const { booking, reservation, today } = receipt;
    return guestPage(
      c,
      { title: TITLES[booking.status] ?? "Your booking is confirmed", hotel: booking.hotel.name },
      <>
        <Booked receipt={receipt} />
        <Amounts receipt={receipt} />
        {booking.status === "confirmed" && (
          <section class="stack">
            <h2>Cancelling</h2>
            <p>{String(describeTerms(reservation, today))}</p>
          </section>
        )}
        <Contact hotel={booking.hotel} />
        <small>As it stood on {showDate(today)}. This is not a tax invoice.</small>
      </>,
    );
  });
}

function Booked({ receipt: { booking, reservation, travelers } }: { receipt: Receipt }): Markup {
  const [from, to] = [showDate(booking.checkIn), showDate(booking.checkOut)];
  const what =
    reservation.kind === "stay"
      ? { Room: reservation.item, "Check-in": from, "Check-out": to }
      : { [showWord(reservation.kind)]: reservation.item, Leaves: from, Arrives: to };
  const names = travelers.map(({ name, seat }) => (seat === null ? name : `${name} (seat ${seat})`));
  return <Facts of={{ Booking: booking.bookingId, ...what, For: names.join(", ") }} />;
}

function Amounts({ receipt }: { receipt: Receipt }): Markup {
  const { booking, reservation, payments, refunds } = receipt;
  const { currency, timeZone } = booking.hotel;
  const totalMinor = booking.totalMinor ?? 0;
  const dueMinor = booking.status === "confirmed" ? totalMinor - receivedOn(receipt) : 0;
  const movements: Line[] = [
    ...payments
      .toSorted((a, b) => a.recordedAt.localeCompare(b.recordedAt))
      .map(
        ({ recordedAt, amountMinor }): Line => [
          `Paid on ${showDate(localTime(recordedAt, timeZone).date)}`,
          amountMinor,
        ],
      ),
    [reservation.paymentMethod === "on_arrival" ? "To pay on arrival" : "Still to pay", dueMinor],
    ["Refunded", refunds.paidBackMinor],
    ["Refund on its way", refunds.pendingMinor],
  ];
  const lines: Line[] = [["Total", totalMinor], ...movements.filter(([, amountMinor]) => amountMinor > 0)];
  return (
    <section class="stack">
      <h2>Payments</h2>
      <dl class="amounts">
        {lines.map(([label, amountMinor]) => (
          <div>
            <dt>{label}</dt>
            <dd>{formatMoneyForPeople(money(amountMinor, currency))}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Contact({ hotel: { name, address, phone, email } }: { hotel: Property }): Markup {
  return (
    <section class="stack">
      <h2>The hotel</h2>
      <address>{[name, address, phone, email].map((line) => line && <p>{line}</p>)}</address>
    </section>
  );
}
