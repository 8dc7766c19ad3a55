// The one place where Stripe's word on a session changes a booking. A signed event and our own reading both come here.

import { z } from "zod";
import type { Session } from "../../connectors/stripe/index.ts";
import { defineOperation, type OperationContext } from "../../engine/pipeline/operation.ts";
import type { Work } from "../../engine/pipeline/recorded.ts";
import type { Change } from "../../engine/store/database.ts";
import { formatAmount, formatMoneyForPeople, money } from "../../kernel/money.ts";
import { Bookings } from "../bookings/index.ts";
import { MONEY_RULES, newRequest, type RequestKind, Requests } from "../requests/index.ts";
import {
  conditionsToRetake,
  PAID_BACK,
  PAYMENT_RETURN,
  planConfirmation,
  Reservations,
  STRIPE,
} from "../reservations/index.ts";
import { billOf, movingAs } from "./bill.ts";
import { askToCheck } from "./checks.ts";
import { holdFailedRefunds } from "./refunds.ts";
import { type Bill, dueOn, isAsAsked, isAwaited } from "./rules.ts";
import { type Checkout, Checkouts } from "./store/checkouts.ts";
import { CardRefunds } from "./store/refunds.ts";

export const RETURN_KIND: RequestKind = {
  kind: PAYMENT_RETURN,
  name: "Return of a payment",
  ...MONEY_RULES,
  see: ["guest", ...MONEY_RULES.see],
  ...PAID_BACK,
  hasServersWords: true,
};

export const settlePayment = defineOperation({
  name: "payment.settle",
  who: ["system"],
  input: {
    propertyId: z.string(),
    checkoutId: z.string(),
    session: z.custom<Session>(),
    isLive: z.boolean(),
  },

  async run({ propertyId, checkoutId, session, isLive }, context) {
    const { database, scope, now, note } = context;
    const store = new Checkouts(database);
    const checkout = await store.find(checkoutId);
    const bill = checkout?.propertyId === propertyId ? await billOf(checkout, scope) : undefined;
    const ends = (detail: string, changes: readonly Change[] = []): Work<null> => {
      note({ detail, property: propertyId });
      return { result: null, changes };
    };
    if (checkout === undefined || bill === undefined) return ends("not ours");
    const { booking } = bill;
    const { currency } = booking.hotel;
    note({ booking: booking.bookingId, target: checkoutId });
    if (checkout.status === "paid" || checkout.status === "returned") return ends("already settled");

    if (session.state !== "paid") {
      const isOver =
        session.state === "expired" && session.id === checkout.sessionId && checkout.status === "open";
      return isOver ? ends("expired", store.change(checkout, { status: "ended" })) : ends("not paid");
    }
    if (!isAsAsked(session, checkout, { currency, isLive }) || session.paymentIntent === null) {
      const told = [
        ...store.change(checkout, { queriedAt: now }),
        ...askToCheck(booking, "Stripe reports a payment that does not fit its booking", context),
      ];
      return ends("does not fit", checkout.queriedAt === null ? told : []);
    }

    note({ amount: formatAmount(money(checkout.amountMinor, currency)), currency });
    const { paymentIntent } = session;
    const conditions = await conditionsToTake(checkout, bill, context);
    const paid = { sessionId: session.id, paymentIntent, url: null };
    if (conditions === undefined)
      return ends("returned", [
        ...store.change(checkout, { ...paid, status: "returned" }),
        ...planReturn(checkout, bill, context),
      ]);
    const payment = {
      reference: paymentIntent,
      amountMinor: checkout.amountMinor,
      recordedBy: STRIPE,
      recordedAt: now,
    };
    return ends(booking.status === "lapsed" ? "paid late, and taken again" : "paid", [
      ...store.change(checkout, { ...paid, status: "paid" }),
      ...conditions,
      ...planConfirmation(booking, bill, "link", movingAs(context)),
      ...new Reservations(scope).addPayment(booking, payment),
    ]);
  },
});

/** undefined if the booking cannot take this money. */
async function conditionsToTake(
  { amountMinor }: Checkout,
  bill: Bill,
  context: OperationContext,
): Promise<Change[] | undefined> {
  const { booking } = bill;
  if (isAwaited(amountMinor, bill)) return [new Reservations(context.scope).stillLive(booking)];
  const isOnlyLate =
    booking.status === "lapsed" && dueOn(bill).amountMinor === amountMinor && booking.erasedAt === null;
  return isOnlyLate ? conditionsToRetake(booking, bill, context) : undefined;
}

/** The money was never the hotel's, so nobody need approve it, and it counts against no total. */
function planReturn({ checkoutId, amountMinor }: Checkout, bill: Bill, context: OperationContext): Change[] {
  const { booking } = bill;
  const { scope, now } = context;
  const moving = movingAs(context);
  const ask = {
    kind: RETURN_KIND.kind,
    details: `A card was charged ${formatMoneyForPeople(money(amountMinor, booking.hotel.currency))}, and all of it goes back. ${whyReturned(bill)}`,
    amountMinor,
    status: "approved",
  } as const;
  const request = {
    ...newRequest(booking.hotel, ask, moving),
    bookingId: booking.bookingId,
    grantedBy: STRIPE,
    grantedAt: now,
  };
  context.note({ request: request.requestId });
  return [
    new Bookings(scope).unchanged(booking),
    ...new Requests(moving).add(request),
    ...new CardRefunds(scope).queueTo(request, checkoutId),
    ...askToCheck(booking, "A payment that its booking could not take is going back to the guest", context),
  ];
}

function whyReturned(bill: Bill): string {
  const { status } = bill.booking;
  if (status === "lapsed")
    return "It was paid after the hold had ended, and the booking could not be made again.";
  if (status === "cancelled") return "It was paid for a booking that had been cancelled.";
  return dueOn(bill).amountMinor === 0
    ? "The booking had already been paid."
    : "It was paid at a price that had since changed.";
}

export const noteDispute = defineOperation({
  name: "alert.dispute",
  who: ["system"],
  input: { propertyId: z.string(), paymentIntent: z.string() },
  async run({ propertyId, paymentIntent }, context) {
    const { database, scope, now, note } = context;
    const store = new Checkouts(database);
    const checkout = await store.paidWith(paymentIntent);
    const bill =
      checkout?.propertyId === propertyId && checkout.disputedAt === null
        ? await billOf(checkout, scope)
        : undefined;
    note({
      property: propertyId,
      detail: bill ? "disputed" : "known, or not ours",
      ...(bill && { booking: bill.booking.bookingId }),
    });
    if (checkout === undefined || bill === undefined) return { result: null };
    return {
      result: null,
      changes: [
        ...store.change(checkout, { disputedAt: now }),
        ...askToCheck(bill.booking, "A guest's bank disputes a payment", context),
        ...(await holdFailedRefunds(checkout, context)),
      ],
    };
  },
});
