import type { Hono } from "hono";
import type { Markup } from "../../../engine/pages/components.tsx";
import { showDate } from "../../../engine/pages/format.ts";
import { guestPage, guestRoutes } from "../../../engine/pages/layout.tsx";
import { perform, requesterOf } from "../../../engine/pipeline/operation.ts";
import { outsider } from "../../../engine/pipeline/recorded.ts";
import type { Services } from "../../../engine/services.ts";
import { openSignedLink } from "../../../engine/signed-links.ts";
import { localTime } from "../../../kernel/dates.ts";
import { formatMoneyForPeople, money } from "../../../kernel/money.ts";
import type { Property } from "../../hotels/index.ts";
import { type HotelRequest, isBeingPosted } from "../../requests/index.ts";
import { failedToPayBack, type Receipt, viewReceipt } from "../receipt.ts";
import { RECEIPT } from "../receipt-link.ts";
import { costOn, describeTerms } from "../rules/terms.ts";
import { receivedOn } from "../store/reservations.ts";
import { Booked, ENDED_TITLES, NotPaidBack } from "./guest.tsx";

type Line = readonly [label: string, amountMinor: number];

const TITLES: Readonly<Record<string, string>> = {
  pending: "Your booking is only held",
  ...ENDED_TITLES,
};

export function receiptRoutes(services: Services): Hono {
  return guestRoutes().get(`/${RECEIPT}/:group/:token`, async (c) => {
    const {
      group,
      facts: [propertyId, bookingId],
    } = await openSignedLink(services, RECEIPT, c.req.param());
    const visitor = requesterOf(services, group, outsider(group, "anonymous"));
    const receipt = await perform(visitor, viewReceipt, { propertyId, bookingId });
    const { booking, today } = receipt;
    const terms = termsOn(receipt);
    return guestPage(
      c,
      { title: TITLES[booking.status] ?? "Your booking is confirmed", hotel: booking.hotel.name },
      <>
        <Booked of={receipt} />
        <Amounts receipt={receipt} />
        {terms && (
          <section class="stack">
            <h2>Cancelling</h2>
            <p>{terms}</p>
          </section>
        )}
        <Contact hotel={booking.hotel} />
        <small>As it stood on {showDate(today)}. This is not a tax invoice.</small>
      </>,
    );
  });
}

/** Once it is cancelled, only terms that say why the hotel kept the money. */
function termsOn({ booking: { status }, reservation, today, cancelledOn }: Receipt): string | undefined {
  const wasForfeit = cancelledOn
    ? costOn(cancelledOn, reservation) === "forfeit"
    : reservation.isRefundable === false;
  const applies = status === "confirmed" || (status === "cancelled" && wasForfeit);
  return applies ? String(describeTerms(reservation, today, showDate)) : undefined;
}

function Amounts({ receipt }: { receipt: Receipt }): Markup {
  const { booking, reservation, payments, refunds, failedRefundMinor, returns } = receipt;
  const { currency, timeZone } = booking.hotel;
  const totalMinor = booking.totalMinor ?? 0;
  const dueMinor = ["confirmed", "in_house"].includes(booking.status) ? totalMinor - receivedOn(receipt) : 0;
  const failedMinor = failedRefundMinor + failedToPayBack(returns);
  const paidOn = (instant: string): string => `Paid on ${showDate(localTime(instant, timeZone).date)}`;
  const movements: Line[] = [
    ...payments
      .toSorted((a, b) => a.recordedAt.localeCompare(b.recordedAt))
      .map(({ recordedAt, amountMinor }): Line => [paidOn(recordedAt), amountMinor]),
    ...returns.flatMap((request): Line[] => [
      [`${paidOn(request.askedAt)}, and not kept`, request.amountMinor ?? 0],
      [returnLabel(request), request.amountMinor ?? 0],
    ]),
    [reservation.paymentMethod === "on_arrival" ? "To pay on arrival" : "Still to pay", dueMinor],
    ["Refunded", refunds.paidBackMinor],
    ["Refund on its way", refunds.pendingMinor - failedRefundMinor],
    ["Refund still owed to you", failedRefundMinor],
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
      {failedMinor > 0 && <NotPaidBack amount={money(failedMinor, currency)} />}
    </section>
  );
}

function returnLabel(request: HotelRequest): string {
  if (request.status === "posted") return "Returned";
  return isBeingPosted(request) ? "Return on its way" : "Not yet returned";
}

function Contact({ hotel: { name, address, phone, email } }: { hotel: Property }): Markup {
  return (
    <section class="stack">
      <h2>The hotel</h2>
      <address>{[name, address, phone, email].map((line) => line && <p>{line}</p>)}</address>
    </section>
  );
}
