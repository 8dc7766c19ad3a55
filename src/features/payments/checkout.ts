// From the pay page to Stripe's Checkout, and ending a session that is no longer wanted.

import { z } from "zod";
import { ServiceFailure } from "../../connectors/failure.ts";
import { runName } from "../../engine/jobs/timetable.ts";
import type { EffectKind } from "../../engine/outbox/effect.ts";
import { defineOperation, type OperationContext } from "../../engine/pipeline/operation.ts";
import { groupNamed } from "../../engine/services.ts";
import { signedPath } from "../../engine/signed-links.ts";
import type { BookingRef } from "../../kernel/caller.ts";
import { later, MINUTE_MS } from "../../kernel/dates.ts";
import { newId } from "../../kernel/ids.ts";
import { formatAmount, money } from "../../kernel/money.ts";
import { conflict, notFound, type Refusal } from "../../kernel/refusal.ts";
import { Requests } from "../requests/index.ts";
import { failedToPayBack, PAYMENT_RETURN, RECHECK_PAYMENT, Reservations } from "../reservations/index.ts";
import { stripeAt } from "./account.ts";
import { asServer, billOf } from "./bill.ts";
import { askToCheckOnce } from "./checks.ts";
import { OPEN_SESSION, POLL } from "./names.ts";
import { type Bill, CHECKOUT_MS, dueOn, isAwaited, payLinkOf } from "./rules.ts";
import { settlePayment } from "./settle.ts";
import { PaymentAccounts } from "./store/accounts.ts";
import { Checkouts } from "./store/checkouts.ts";

/** One that is about to expire would do so under the guest's hands. */
const LEAST_LEFT_MS = 2 * MINUTE_MS;

const linkInput = { propertyId: z.string(), bookingId: z.string(), amountMinor: z.number() };
export type PayLink = z.output<z.ZodObject<typeof linkInput>>;

export const viewPayment = defineOperation({
  name: "payment.view",
  who: ["anonymous"],
  input: linkInput,
  async run(link, context) {
    const bill = await linkedBill(link, context);
    const { database, scope, services } = context;
    const [checkouts, account, requests] = await Promise.all([
      new Checkouts(database).on(link),
      new PaymentAccounts(database).find(link.propertyId),
      new Requests({ scope, features: services.features }).onBooking(link),
    ]);
    const returns = requests.filter(({ kind }) => kind === PAYMENT_RETURN);
    return {
      result: { bill, checkouts, isTest: account?.isLive === false, failedMinor: failedToPayBack(returns) },
    };
  },
});

export const startPayment = defineOperation({
  name: "payment.start",
  who: ["anonymous"],
  input: linkInput,
  async run(link, context) {
    const { database, scope, now, note } = context;
    const bill = await linkedBill(link, context);
    const { booking, reservation } = bill;
    const obstacle = obstacleTo(link, bill);
    if (obstacle) throw obstacle;
    note({ amount: formatAmount(dueOn(bill)), currency: booking.hotel.currency });
    const store = new Checkouts(database);
    const open = (await store.on(link)).find(
      ({ status, amountMinor, expiresAt }) =>
        status === "open" && amountMinor === link.amountMinor && expiresAt > later(now, LEAST_LEFT_MS),
    );
    if (open) return { result: open.checkoutId };

    const checkout = { ...link, checkoutId: newId("PAY"), expiresAt: later(now, CHECKOUT_MS) };
    const isFirst = reservation.startedPayingAt === null;
    const hold = isFirst && booking.status === "pending" ? { holdExpiresAt: checkout.expiresAt } : {};
    const reservations = new Reservations(scope);
    return {
      result: checkout.checkoutId,
      changes: [
        reservations.stillLive(booking),
        ...reservations.amend(booking, hold, { startedPayingAt: reservation.startedPayingAt ?? now }),
        ...store.add(checkout),
      ],
    };
  },
});

async function linkedBill(
  { propertyId, bookingId }: PayLink,
  { scope, note }: OperationContext,
): Promise<Bill> {
  note({ property: propertyId, booking: bookingId });
  const bill = await billOf({ propertyId, bookingId }, scope);
  if (bill === undefined || bill.booking.erasedAt !== null)
    throw notFound`This link no longer works. Please contact the hotel.`;
  return bill;
}

/** Why this link cannot be paid, in words for the guest. */
export function obstacleTo({ amountMinor }: PayLink, bill: Bill): Refusal | undefined {
  const { status, hotel } = bill.booking;
  if (status === "lapsed") return conflict`The hold on this booking has ended. Please book again.`;
  if (status === "cancelled") return conflict`This booking has been cancelled.`;
  if (dueOn(bill).amountMinor === 0) return conflict`Nothing is due on this booking.`;
  if (!isAwaited(amountMinor, bill))
    return conflict`The amount has changed since this link was made. Please ask for a new link.`;
  return hotel.paysByLink
    ? undefined
    : conflict`This hotel no longer takes payment by link. Please contact it.`;
}

export const openSession: EffectKind<{ checkoutId: string }> = {
  ...OPEN_SESSION,
  describe: ({ checkoutId }) => `Opening Stripe's Checkout for ${checkoutId}`,

  async deliver({ payload: { checkoutId } }, context) {
    const { services, database, scope } = context;
    const store = new Checkouts(database);
    const checkout = await store.find(checkoutId);
    if (checkout?.status !== "open") return { facts: { detail: "no longer wanted" }, changes: [] };
    const [account, bill, group] = await Promise.all([
      stripeAt(checkout.propertyId, context),
      billOf(checkout, scope),
      groupNamed(services, database.groupId),
    ]);
    if (account === undefined || bill === undefined)
      throw new ServiceFailure("The hotel has no Stripe account.", { isFinal: true });

    // All of it follows from the row, since Stripe refuses a repeat that differs.
    const { amountMinor, expiresAt, propertyId, bookingId } = checkout;
    const payUrl = `${services.settings.BASE_URL}${signedPath(services.settings, group, ...payLinkOf(checkout, amountMinor, expiresAt))}`;
    const { id, url } = await account.stripe.open({
      checkoutId,
      bookingId,
      name: `Booking ${bookingId}`,
      price: money(amountMinor, bill.booking.hotel.currency),
      expiresAt,
      returnUrl: `${payUrl}?back=1`,
      cancelUrl: payUrl,
    });
    const changes = [...store.change(checkout, { sessionId: id, url }), store.queueRecheck(checkout)];
    return {
      facts: { detail: "opened", property: propertyId, booking: bookingId, target: checkoutId },
      changes,
    };
  },

  /** Nobody was given its address, so nobody can pay it. */
  async handOver({ payload: { checkoutId } }, reason, context) {
    const { database, scope } = context;
    const store = new Checkouts(database);
    const checkout = await store.find(checkoutId);
    const bill = checkout && (await billOf(checkout, scope));
    const changes =
      checkout?.status === "open" && bill
        ? [
            ...store.change(checkout, { status: "ended" }),
            ...(await askToCheckOnce(
              bill.booking,
              `A guest could not be sent to Stripe (${reason})`,
              context,
            )),
          ]
        : [];
    return { facts: { detail: "not opened", target: checkoutId }, changes };
  },
};

/** Ends the booking's sessions that it no longer waits for, and has the others watched. */
export const recheckPayment: EffectKind<BookingRef> = {
  ...RECHECK_PAYMENT,
  describe: ({ bookingId }) => `Ending an old payment link of ${bookingId}`,

  async deliver({ payload: ref }, context) {
    const { services, database, scope } = context;
    const open = (await new Checkouts(database).on(ref)).filter(({ status }) => status === "open");
    const [account, bill] =
      open.length > 0 ? await Promise.all([stripeAt(ref.propertyId, context), billOf(ref, scope)]) : [];
    let ended = 0;
    if (account && bill) {
      await services.hurry(database.groupId, runName(POLL, ref.propertyId));
      for (const { checkoutId, sessionId, amountMinor } of open) {
        if (sessionId === null || isAwaited(amountMinor, bill)) continue;
        const session = await account.stripe.expire(sessionId);
        if (session.state === "open") throw new ServiceFailure("Stripe did not end the session.");
        await asServer(context, settlePayment, {
          propertyId: ref.propertyId,
          checkoutId,
          session,
          isLive: account.isLive,
        });
        ended += 1;
      }
    }
    return {
      facts: { detail: `${ended} ended`, property: ref.propertyId, booking: ref.bookingId },
      changes: [],
    };
  },
};
