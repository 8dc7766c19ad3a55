// Catches what a missed webhook would lose. It asks Stripe nothing while no payment or refund is open.

import { ServiceFailure } from "../../connectors/failure.ts";
import type { StripeAccount } from "../../connectors/stripe/index.ts";
import { commitStep, type JobContext, type Step } from "../../engine/jobs/job.ts";
import { type Routine, runName } from "../../engine/jobs/timetable.ts";
import { groupNamed } from "../../engine/services.ts";
import type { Change } from "../../engine/store/database.ts";
import { MINUTE_MS, SECOND_MS } from "../../kernel/dates.ts";
import type { HotelRequest } from "../requests/index.ts";
import { stripeAt } from "./account.ts";
import { asServer, billOf } from "./bill.ts";
import { askToCheck } from "./checks.ts";
import { POLL } from "./names.ts";
import { leaveToStaff, rereadRefund } from "./refunds.ts";
import { isAsAsked, isAwaited } from "./rules.ts";
import { settlePayment } from "./settle.ts";
import { PaymentAccounts } from "./store/accounts.ts";
import { type Checkout, Checkouts } from "./store/checkouts.ts";
import { CardRefunds } from "./store/refunds.ts";

const WHILE_PAYING_MS = 20 * SECOND_MS;
const WHILE_REFUNDING_MS = MINUTE_MS;

export const pollPayments: Routine = {
  ...POLL,
  async run(context) {
    const { subject: propertyId, services, database, scope } = context;
    if (propertyId === "") {
      for (const account of await new PaymentAccounts(database).all())
        await services.hurry(database.groupId, runName(POLL, account.propertyId));
      return undefined;
    }
    const [account, open, refunds] = await Promise.all([
      stripeAt(propertyId, context),
      new Checkouts(database).openAt(propertyId),
      new CardRefunds(scope).pendingAt(propertyId),
    ]);
    const readings = [
      ...open.map((checkout) => () => watchCheckout(checkout, account, context)),
      ...refunds.map((request) => () => watchRefund(request, account?.stripe, context)),
    ];
    for (const read of readings) {
      // One that fails holds up no other, and is read again next time.
      await read().catch((error) => {
        if (!(error instanceof ServiceFailure)) throw error;
        console.warn({ event: "stripe_poll_failed", group: database.groupId, property: propertyId });
      });
    }
    if (open.length > 0) return WHILE_PAYING_MS;
    return refunds.length > 0 ? WHILE_REFUNDING_MS : undefined;
  },
};

/** Acts on what Stripe now says of an open checkout. */
export async function watchCheckout(
  checkout: Checkout,
  account: { stripe: StripeAccount; isLive: boolean } | undefined,
  context: JobContext,
): Promise<void> {
  const { database, scope, now } = context;
  const { checkoutId, sessionId, propertyId, bookingId } = checkout;
  if (sessionId === null) return;
  const store = new Checkouts(database);
  const commit = (detail: string, changes: readonly Change[]): Promise<void> =>
    record({ facts: { detail, property: propertyId, booking: bookingId }, changes }, context);
  const session = await account?.stripe.read(sessionId).catch(unlessFinal);
  const bill = await billOf(checkout, scope);
  if (account === undefined || session === undefined) {
    // The account is gone, or is another one, so only a person can find out whether it was paid.
    const told = bill ? askToCheck(bill.booking, "A payment could not be checked with Stripe", context) : [];
    if (checkout.expiresAt < now)
      await commit("left to staff", [...store.change(checkout, { status: "ended" }), ...told]);
    return;
  }
  const { isLive } = account;
  if (session.state === "open") {
    if (bill && !isAwaited(checkout.amountMinor, bill))
      await commit("no longer awaited", [store.queueRecheck(checkout)]);
    return;
  }
  if (session.state === "processing") return;
  const isLeftToStaff =
    checkout.queriedAt !== null &&
    bill &&
    !isAsAsked(session, checkout, { currency: bill.booking.hotel.currency, isLive });
  if (!isLeftToStaff) await asServer(context, settlePayment, { propertyId, checkoutId, session, isLive });
  else if (checkout.expiresAt < now)
    await commit("left to staff", store.change(checkout, { status: "ended" }));
}

async function watchRefund(
  request: HotelRequest,
  stripe: StripeAccount | undefined,
  context: JobContext,
): Promise<void> {
  const { requestId, propertyId } = request;
  if (stripe && (await rereadRefund(requestId, propertyId, stripe, context).catch(unlessFinal))) return;
  await record(await leaveToStaff(request, "Stripe can no longer be asked about it.", context), context);
}

/** A refusal is an answer, and asking again would bring the same one. */
function unlessFinal(error: unknown): undefined {
  if (error instanceof ServiceFailure && error.isFinal) return undefined;
  throw error;
}

async function record(step: Step, { services, database }: JobContext): Promise<void> {
  await commitStep(services, await groupNamed(services, database.groupId), POLL.name, step);
}
