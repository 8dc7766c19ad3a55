// The page that a payment link opens. The card is entered at Stripe, and never here.

import type { Context, Hono } from "hono";
import { STRIPE_TIMEOUT_MS } from "../../../connectors/stripe/index.ts";
import { runName } from "../../../engine/jobs/timetable.ts";
import { Notice } from "../../../engine/pages/components.tsx";
import { PostButton } from "../../../engine/pages/fields.tsx";
import { showDate } from "../../../engine/pages/format.ts";
import { orRefusal } from "../../../engine/pages/forms.ts";
import { guestPage, guestRoutes } from "../../../engine/pages/layout.tsx";
import { perform, type Requester, requesterOf } from "../../../engine/pipeline/operation.ts";
import { outsider } from "../../../engine/pipeline/recorded.ts";
import type { Services } from "../../../engine/services.ts";
import { openSignedLink, signedPath } from "../../../engine/signed-links.ts";
import { localTime, SECOND_MS } from "../../../kernel/dates.ts";
import { formatMoneyForPeople, money } from "../../../kernel/money.ts";
import { Refusal, unavailable } from "../../../kernel/refusal.ts";
import { describeTerms, receiptLinkOf } from "../../reservations/index.ts";
import { Booked, ENDED_TITLES, NotPaidBack } from "../../reservations/pages/index.tsx";
import { obstacleTo, type PayLink, startPayment, viewPayment } from "../checkout.ts";
import { POLL } from "../names.ts";
import { dueOn, PAY } from "../rules.ts";
import { type Checkout, Checkouts } from "../store/checkouts.ts";

const WAIT = { atMostMs: STRIPE_TIMEOUT_MS + 2 * SECOND_MS, betweenLooksMs: 100 };
/** How often the page looks again for Stripe's word, once the guest is back. */
const MAX_LOOKS = 10;

export function payRoutes(services: Services): Hono {
  return guestRoutes()
    .get(`/${PAY}/:group/:token`, async (c) => payPage(c, await visitOf(c, services)))
    .post(`/${PAY}/:group/:token`, async (c) => {
      const visit = await visitOf(c, services);
      const checkoutId = await orRefusal(perform(visit.requester, startPayment, visit.link));
      if (checkoutId instanceof Refusal) return payPage(c, visit, checkoutId);
      const url = await addressOf(
        checkoutId,
        new Checkouts(services.database(visit.requester.group.groupId)),
      );
      return url
        ? c.redirect(url, 303)
        : payPage(
            c,
            visit,
            unavailable`The card page could not be opened, and nothing was charged. Please try again in a minute.`,
          );
    });
}

interface Visit {
  readonly requester: Requester;
  readonly link: PayLink;
}

async function visitOf(c: Context, services: Services): Promise<Visit> {
  const {
    group,
    facts: [propertyId, bookingId, amountMinor],
  } = await openSignedLink(services, PAY, c.req.param());
  return {
    requester: requesterOf(services, group, outsider(group, "anonymous")),
    link: { propertyId: String(propertyId), bookingId: String(bookingId), amountMinor: Number(amountMinor) },
  };
}

/** The outbox makes the session, so this waits for it. */
async function addressOf(checkoutId: string, store: Checkouts): Promise<string | null> {
  for (let waitedMs = 0; waitedMs < WAIT.atMostMs; waitedMs += WAIT.betweenLooksMs) {
    const checkout = await store.find(checkoutId);
    if (checkout?.status !== "open") return null;
    if (checkout.url !== null) return checkout.url;
    await scheduler.wait(WAIT.betweenLooksMs);
  }
  return null;
}

async function payPage(c: Context, { requester, link }: Visit, refusal?: Refusal): Promise<Response> {
  const { services, group } = requester;
  const { bill, checkouts, isTest, failedMinor } = await perform(requester, viewPayment, link);
  const { booking, reservation } = bill;
  const { hotel } = booking;
  const now = new Date().toISOString();
  const hasOne = (wanted: Checkout["status"]): boolean =>
    checkouts.some(({ status, amountMinor }) => status === wanted && amountMinor === link.amountMinor);
  const obstacle = obstacleTo(link, bill);
  const looks = Number(c.req.query("back") ?? 0);
  const queried = checkouts.filter(
    ({ status, queriedAt }) => queriedAt !== null && status !== "paid" && status !== "returned",
  );
  // The button would lead back to the session that has been paid.
  const isQueried = queried.some(({ status, expiresAt }) => status === "open" && expiresAt > now);
  const isConfirming = looks > 0 && hasOne("open") && queried.length === 0 && refusal === undefined;
  if (isConfirming && looks <= MAX_LOOKS) {
    await services.hurry(group.groupId, runName(POLL, link.propertyId));
    c.header("Refresh", `2; url=${c.req.path}?back=${looks + 1}`);
  }

  const amount = formatMoneyForPeople(money(link.amountMinor, hotel.currency));
  const isPaid = hasOne("paid") && dueOn(bill).amountMinor === 0 && booking.status !== "cancelled";
  const mayPay = !isConfirming && !isQueried && obstacle === undefined;
  const endedTitle = ENDED_TITLES[booking.status];
  const holdEnd =
    booking.status === "pending" && booking.holdExpiresAt && localTime(booking.holdExpiresAt, hotel.timeZone);
  return guestPage(
    c,
    { title: endedTitle ?? (isPaid ? "Paid" : "Pay for your booking"), hotel: hotel.name, refusal },
    <>
      {isTest && !endedTitle && (
        <Notice tone="warn">
          This hotel's payments are in test mode. Only a test card works, and no money is taken.
        </Notice>
      )}
      {queried.length > 0 && !isPaid && (
        <Notice tone="warn">
          A payment came that does not match this booking. Please contact the hotel before you pay again.
        </Notice>
      )}
      {failedMinor > 0 && <NotPaidBack amount={money(failedMinor, hotel.currency)} />}
      {isPaid && <Notice tone="good">Thank you. Your booking is paid and confirmed.</Notice>}
      {hasOne("returned") && failedMinor === 0 && (
        <Notice tone="warn">
          A payment came that this booking could not take. It is going back to your card.
        </Notice>
      )}
      {isConfirming && (
        <Notice>
          We are waiting for Stripe to confirm your payment. Please do not pay again.
          {looks > MAX_LOOKS &&
            " Reload this page in a few minutes, and contact the hotel if nothing has changed."}
        </Notice>
      )}
      {obstacle && !isPaid && !refusal && <Notice tone="warn">{obstacle.message}</Notice>}
      <Booked of={bill} more={{ Amount: (mayPay || isPaid || isConfirming) && amount }} />
      {holdEnd && (
        <p>
          Your booking is held until {holdEnd.time} on {showDate(holdEnd.date)}, hotel time.
        </p>
      )}
      {!endedTitle && (
        <p>{String(describeTerms(reservation, localTime(now, hotel.timeZone).date, showDate))}</p>
      )}
      {mayPay && (
        <PostButton action={c.req.path} kind="primary">
          Pay {amount} by card
        </PostButton>
      )}
      {mayPay && <small>You enter your card at Stripe. We never see its number.</small>}
      {isPaid && (
        <p>
          <a class="button" href={signedPath(services.settings, group, ...receiptLinkOf(booking, now))}>
            Open your confirmation
          </a>
        </p>
      )}
      {hotel.phone && (
        <small>
          Questions? Call the hotel on <span class="unbroken">{hotel.phone}.</span>
        </small>
      )}
    </>,
  );
}
